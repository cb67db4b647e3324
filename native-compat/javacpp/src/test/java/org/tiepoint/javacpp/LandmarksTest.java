package org.tiepoint.javacpp;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;

class LandmarksTest {
  private static Mat rows(float... values) {
    return Mats.matrix(Descriptors.ofFloats(values, 1));
  }

  @Test
  void aMapWithItsLandmarksIsOneFile(@TempDir Path folder) {

    TiepointMatcher saved = TiepointMatcher.create();
    saved
        .core()
        .add(Features.of(Mats.descriptors(rows(90, 10, 12))).withLandmarks(new int[] {1, 2, 2}));
    saved.saveModel(folder.resolve("map.tpm"));

    TiepointMatcher map = TiepointMatcher.loadModel(folder.resolve("map.tpm"));
    DMatchVector matches = new DMatchVector();
    map.filteredMatch(rows(11), matches, MatchOptions.ratio(0.8f).ratioPerLandmark());
    assertThat(matches.get()).extracting(match -> match.trainIdx()).containsExactly(1);
    assertThat(map.core().landmark(0, 1)).isEqualTo(2);
  }
}
