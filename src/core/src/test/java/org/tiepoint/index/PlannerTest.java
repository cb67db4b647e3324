package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;
import static org.tiepoint.testing.Samples.recall;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Samples;

/** The default, at sizes where it may choose an index. */
class PlannerTest {
  @ParameterizedTest
  @CsvSource({"FLOAT, 2", "FLOAT, 12", "FLOAT, 32", "BYTE, 128", "BITS, 4", "BITS, 32"})
  void findsTheNearestOfUniformlyRandomRows(Descriptors.Type type, int width) {
    Samples samples = new Samples(type, width, 1);
    Descriptors train = samples.uniform(5000);
    Descriptors query = samples.uniform(2000);
    Neighbors truth = Matcher.create("exact").knn(query, train, 1, null);
    Matcher matcher = holding(Matcher.create(), List.of(train));
    assertThat(recall(matcher.knn(query, 1, null), truth)).isGreaterThanOrEqualTo(0.95);
    assertThat(recall(matcher.knn(query, 2, null), truth)).isGreaterThanOrEqualTo(0.95);
    assertThat(recall(matcher.knn(query, train, 2, null), truth)).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void scansSmallSetsAndIndexesLargeOnes() {
    Samples samples = new Samples(Descriptors.Type.BYTE, 64, 2);
    Matcher matcher = Matcher.create();
    assertThat(matcher.explain()).startsWith("nothing to search");
    assertThat(matcher.explain(samples.clustered(50), samples.clustered(50))).startsWith("exact");
    assertThat(matcher.explain(samples.clustered(9000), samples.clustered(9000)))
        .startsWith("ivf(");
  }

  @Test
  void encodesALargeSetAsSignsUnlessFewQueriesCome() {
    Samples samples = new Samples(Descriptors.Type.BYTE, 32, 2);
    Descriptors many = samples.clustered(50_000);
    Descriptors query = samples.near(many, 1000);
    Matcher matcher = holding(Matcher.create(), List.of(many));
    assertThat(recall(matcher.knn(query, 1), Matcher.create("exact").knn(query, many, 1, null)))
        .isGreaterThanOrEqualTo(0.95);
    assertThat(matcher.explain()).startsWith("ivf-signs");
    assertThat(matcher.explain(query, many)).startsWith("ivf(");
  }

  /** Queries need not resemble the rows that an index was calibrated on. */
  @ParameterizedTest
  @CsvSource({"FLOAT, 64", "BYTE, 128", "BITS, 32"})
  void findsTheNearestForQueriesUnlikeTheRows(Descriptors.Type type, int width) {
    Descriptors train = new Samples(type, width, 3).clustered(6000);
    Descriptors query = new Samples(type, width, 4).uniform(3000);
    Neighbors truth = Matcher.create("exact").knn(query, train, 1, null);
    assertThat(recall(holding(Matcher.create(), List.of(train)).knn(query, 2, null), truth))
        .isGreaterThanOrEqualTo(0.95);
    assertThat(recall(Matcher.create().knn(query, train, 2, null), truth))
        .isGreaterThanOrEqualTo(0.95);
  }

  @Test
  void aQueryGetsTheSameAnswerAloneAsInABatch() {
    Samples samples = new Samples(Descriptors.Type.FLOAT, 64, 5);
    Matcher matcher = holding(Matcher.create(), List.of(samples.clustered(6000)));
    float[] values = samples.clustered(100).toFloats();
    Neighbors batch = matcher.knn(samples.of(values), 2, null);
    for (int query = 0; query < batch.queries(); query++) {
      float[] row = new float[64];
      System.arraycopy(values, query * 64, row, 0, 64);
      Neighbors alone = matcher.knn(samples.of(row), 2, null);
      assertThat(alone.row(0, 0)).isEqualTo(batch.row(query, 0));
      assertThat(alone.row(0, 1)).isEqualTo(batch.row(query, 1));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT, 16384, L2, 40", "BYTE, 16384, L1, 40", "BITS, 4096, HAMMING, 40",
    "BITS, 4096, HAMMING2, 40", "BITS, 8, HAMMING, 262145", "FLOAT, 128, L2, 3000"
  })
  void exactSearchHoldsAtExtremeShapes(Descriptors.Type type, int width, Metric metric, int rows) {
    Samples samples = new Samples(type, width, 6);
    Descriptors train = samples.uniform(rows);
    Descriptors query = samples.uniform(14);
    Matcher matcher = Matcher.create(IndexSpec.parse("exact").with(metric));
    new BruteForce(query, List.of(train), metric)
        .assertExactNearest(matcher.knn(query, train, 2, null), 2);
    assertThat(lists(matcher.knn(query, query, 1, null)))
        .allMatch(list -> list.get(0).distance() == 0);
  }
}
