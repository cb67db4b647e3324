package org.tiepoint.index.internal.ivf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.Codes;

class PackedCellsTest {
  /** So the size of the heap cannot show in an index. */
  @Test
  void encodingAgainGivesTheSamePanels() {
    byte[] values = new byte[300 * 64];
    new Random(1).nextBytes(values);
    MetricSpace space = MetricSpace.of(Rows.of(Descriptors.ofBytes(values, 64)), Metric.L2);
    Build build = Build.forReuse(space, IndexSpec.parse("ivf"), Workers.SERIAL);
    Quantizer quantizer = Quantizer.of(space, 32, build.random());
    Codes codes = quantizer.encode(space, space.usable(), Workers.SERIAL);
    int[][] members = {{0, 7, 299}, {}, {5}, space.usable()};
    Cells packed = new PackedCells(codes, members, build);
    Cells again = PackedCells.encode(quantizer, members, build);
    for (int cell = 0; cell < members.length; cell++) {
      assertThat(again.reader().apply(cell))
          .usingRecursiveComparison()
          .isEqualTo(packed.reader().apply(cell));
    }
  }
}
