package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TracksTest {
  private static void add(Tracks tracks, int image, int row, int otherImage, int otherRow) {
    tracks.add(new ImagePair(image, otherImage), List.of(new Match(row, 0, otherRow, 0)));
  }

  @Test
  void aMatchThatWouldRepeatAnImageIsLeftOut() {
    Tracks tracks = new Tracks();
    add(tracks, 1, 5, 2, 6);
    add(tracks, 0, 4, 1, 5);
    add(tracks, 0, 9, 3, 1);
    add(tracks, 2, 6, 3, 1);
    add(tracks, 0, 4, 2, 6);
    assertThat(tracks.list())
        .containsExactly(
            List.of(new Observation(0, 4), new Observation(1, 5), new Observation(2, 6)),
            List.of(new Observation(0, 9), new Observation(3, 1)));
  }

  @Property(tries = 20, seed = "1")
  void noImageIsTwiceInATrackNorAFeatureInTwo(@ForAll long seed) {
    Random random = new Random(seed);
    Tracks tracks = new Tracks();
    for (int i = 0; i < 100; i++) {
      add(tracks, random.nextInt(6), random.nextInt(10), random.nextInt(6), random.nextInt(10));
    }
    assertThat(tracks.list().stream().flatMap(List::stream)).isNotEmpty().doesNotHaveDuplicates();
    for (List<Observation> track : tracks.list()) {
      assertThat(track).extracting(Observation::image).isSorted().doesNotHaveDuplicates();
    }
  }
}
