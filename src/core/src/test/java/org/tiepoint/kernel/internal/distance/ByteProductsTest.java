package org.tiepoint.kernel.internal.distance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;

class ByteProductsTest {
  /** A row stops being modest where four of its bytes reach 128. */
  @Property(seed = "1", tries = 400)
  void agreesWithTheSumOfSquares(
      @ForAll @IntRange(min = 1, max = 140) int width,
      @ForAll @IntRange(min = 120, max = 256) int bound,
      @ForAll @IntRange(min = 1, max = 120) int spread,
      @ForAll long seed) {
    Random random = new Random(seed);
    byte[] values = new byte[2 * width];
    int expected = 0;
    for (int d = 0; d < width; d++) {
      int a = bound - 1 - random.nextInt(spread), b = 127 - random.nextInt(spread);
      values[d] = (byte) a;
      values[width + d] = (byte) b;
      expected += (a - b) * (a - b);
    }
    MetricSpace space = MetricSpace.of(Rows.of(Descriptors.ofBytes(values, width)), Metric.L2);
    ByteProducts products = new ByteProducts(space, space);
    assertThat(products.squaredDistance(0, 1)).isEqualTo(expected);
    assertThat(products.squaredDistance(1, 0)).isEqualTo(expected);
    assertThat(products.squaredDistance(0, 0)).isZero();
  }
}
