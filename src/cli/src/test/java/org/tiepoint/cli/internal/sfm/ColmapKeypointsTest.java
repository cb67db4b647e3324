package org.tiepoint.cli.internal.sfm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.tiepoint.match.Keypoints;

class ColmapKeypointsTest {
  private static Keypoints one(float... fields) {
    return ColmapKeypoints.decode(ColmapKeypoints.encode(fields), 1, "a.jpg");
  }

  @Test
  void eachLayoutGivesWhatItHolds() {
    assertThat(one(5, 7).y(0)).isEqualTo(7);
    for (Keypoints shaped : new Keypoints[] {one(5, 7, 3, 1.5707964f), one(5, 7, 0, -3, 3, 0)}) {
      assertThat(shaped.angle(0)).isCloseTo(90, within(0.001f));
      assertThat(shaped.diameter(0)).isEqualTo(6);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> one(5, 7, 3))
        .withMessageContaining("a.jpg");
  }
}
