package org.tiepoint.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;

/** What the pages without OpenCV leave to the reader. */
class GivenCore {
  final float[] queryValues = Photo.BOX.values();
  final float[] queryXy = Photo.BOX.xy();
  final float[] trainValues = Photo.SCENE.values();
  final float[] trainXy = Photo.SCENE.xy();
  final float[] moreValues = Photo.SCENE.features().descriptors().rootSift().toFloats();
  final List<Features> images = List.of(Photo.BOX.features());
  final Matcher matcher = Matcher.create();

  GivenCore() {
    matcher.addAll(images);
  }

  static void requireSome(List<Match> matches) {
    assertThat(matches).isNotEmpty();
  }
}
