package org.tiepoint.search.internal.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.testing.Samples;

class DirectTileTest {
  @ParameterizedTest
  @CsvSource({"FLOAT, L2", "FLOAT, L1", "FLOAT, INNER_PRODUCT", "BYTE, L2", "BYTE, L1"})
  void givesTheSameBitsAsOneDistanceAtATime(Descriptors.Type type, Metric metric) {
    for (int width : new int[] {1, 7, 8, 21, 24, 258}) {
      MetricSpace space =
          MetricSpace.of(Rows.of(new Samples(type, width, width).uniform(170)), metric);
      float[] distances =
          new DirectTile(space, 170).distances(3, DirectTile.Table.of(space, space.usable()));
      DistanceComputer computer = new DistanceComputer(space, space);
      for (int row = 0; row < 170; row++) {
        assertEquals(computer.between(3, row), distances[row]);
      }
    }
  }
}
