package org.tiepoint.index.internal.ivf.codec.signs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.SignSieve;

/** The chances that {@link Cosines} rests on, for pairs of rows at a known angle. */
class SievesTest {
  private static final int TRIALS = 1000;
  private final Random random = new Random(1);

  /** Two unit rows. The first has so many coordinates that are not zero, and the second twice. */
  private MetricSpace pair(int width, int filled, double cosine) {
    float[] values = new float[2 * width];
    double[] draws = random.doubles(2L * filled, -1, 1).toArray();
    double first = Math.sqrt(Arrays.stream(draws, 0, filled).map(x -> x * x).sum());
    double second = Math.sqrt(Arrays.stream(draws, filled, 2 * filled).map(x -> x * x).sum());
    int[] places = Ids.shuffled(Ids.upTo(width), new SplittableRandom(random.nextLong()));
    for (int i = 0; i < filled; i++) {
      values[places[i]] = (float) (draws[i] / first);
      values[width + places[i]] = (float) (cosine * draws[i] / first);
      values[width + places[filled + i]] =
          (float) (Math.sqrt(1 - cosine * cosine) * draws[filled + i] / second);
    }
    return MetricSpace.of(new FloatRows(2, width, values), Metric.L2);
  }

  @ParameterizedTest
  @CsvSource({
    "128, 64, 0.9",
    "128, 64, 0.6",
    "128, 6, 0.8",
    "128, 2, 0.95",
    "64, 1, 0.95",
    "10, 5, 0.9",
    "20, 10, 0.8",
    "64, 32, 0.7",
    "300, 150, 0.7"
  })
  void eachSieveLosesAFewInAHundredAtMost(int width, int filled, double cosine) {
    int lostBySigns = 0;
    int lostByPicks = 0;
    double differing = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      MetricSpace space = pair(width, filled, cosine);
      SignEncoder.Centre origin = SignEncoder.Centre.near(new float[width], space);
      SignEncoder encoder =
          new SignEncoder(space, SignEncoder.Rotation.draw(space, new SplittableRandom(trial)));
      long[] row = new long[SignEncoder.WORDS];
      QuerySigns query = new QuerySigns();
      assertThat(encoder.rotate(1, origin)).isCloseTo(1, within(1e-5f));
      encoder.writeSigns(row, 0);
      encoder.rotate(0, origin);
      encoder.writeSigns(query);
      int signs = Kernels.hamming(row, 0, query.signs, 0, row.length);
      differing += (double) signs / SignEncoder.BITS / TRIALS;
      int disagreement = query.disagreement(row[0], row[1], row[2], row[3]);
      lostBySigns += Cosines.LIKELY[disagreement] < cosine ? 1 : 0;
      lostByPicks += Cosines.BY_WRONG_PICKS[wrongPicks(query, row)] < cosine ? 1 : 0;
    }
    assertThat(differing).isCloseTo(Math.acos(cosine) / Math.PI, within(0.015));
    assertThat(lostBySigns).isLessThan(TRIALS * 8 / 100);
    assertThat(lostByPicks).isLessThan(TRIALS * 8 / 100);
  }

  private static int wrongPicks(QuerySigns query, long[] row) {
    SignSieve picks = new SignSieve(1);
    picks.set(query.signs, query.far);
    long picked = 0;
    for (int word = 0; word < row.length; word++) {
      picked |= row[word] & picks.masks[word];
    }
    return Long.bitCount(picked ^ picks.expected);
  }
}
