package org.tiepoint.index;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Samples;

/** On many rows, an inverted file at its greatest effort leaves every query to a scan. */
class UnaidedCellsTest {
  /** Any query may measure so many rows before it is given up. */
  private static final int ROWS = 64;

  @ParameterizedTest
  @CsvSource({"signs", "ivf-signs(cells=4)", "ivf(cells=4)", "ivf-pq(cells=4)"})
  void onFewRowsItIsExactByItself(String text) {
    IndexSpec spec = Samples.exhaustive(IndexSpec.parse(text)).get(0);
    Samples samples = new Samples(Descriptors.Type.BYTE, 64, 14);
    Descriptors train = samples.clustered(ROWS);
    Descriptors query = samples.uniform(100);
    double effort = SpecTable.effort(spec.name()).of(spec);
    new BruteForce(query, List.of(train), Metric.L2)
        .assertExactNearest(new Unaided(spec, query, train, effort).knn(5), 5);
  }
}
