package org.tiepoint.cli.internal.images;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ToneRangeTest {
  @Property(tries = 50, seed = "1")
  void noShareOfFillMovesTheRange(
      @ForAll long seed,
      @ForAll @IntRange(max = 900) int below,
      @ForAll @IntRange(max = 900) int above) {
    Random random = new Random(seed);
    float[] sample = new float[2000];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = 100 + 50 * random.nextFloat();
    }
    Arrays.fill(sample, 0, below, -9999);
    Arrays.fill(sample, below, below + above, 65_535);
    ToneRange range = ToneRange.of(sample);
    assertThat(range.black()).isBetween(100.0, 104.0);
    assertThat(range.white()).isBetween(146.0, 150.0);
  }

  @Property(tries = 20, seed = "1")
  void twoTonesAreBlackAndWhite(@ForAll @IntRange(min = 1, max = 4999) int bright) {
    float[] sample = new float[5000];
    Arrays.fill(sample, 0, bright, 7);
    assertThat(ToneRange.of(sample)).isEqualTo(new ToneRange(0, 7));
  }
}
