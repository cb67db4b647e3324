package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;
import static org.tiepoint.testing.Samples.scaled;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.match.PairFilter;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Samples;

/** The contract that every index keeps, checked against brute force. */
@ParameterizedClass
@FieldSource("org.tiepoint.testing.Samples#SPECS")
class EveryIndexTest {
  private record Clustered(Descriptors train, Descriptors query, BruteForce truth, float radius) {
    static Clustered of(Descriptors.Type type) {
      Samples samples = new Samples(type, 32, 1);
      Descriptors train = samples.clustered(2600);
      Descriptors query = samples.near(train, 120);
      BruteForce truth = new BruteForce(query, List.of(train), IndexSpec.planned().metricFor(type));
      return new Clustered(train, query, truth, truth.radiusHolding(4));
    }
  }

  /** The same for every index. */
  private static final Map<Descriptors.Type, Clustered> CLUSTERED =
      new EnumMap<>(Descriptors.Type.class);

  private final String text;
  private final IndexSpec spec;

  EveryIndexTest(String text) {
    this.text = text;
    this.spec = IndexSpec.parse(text);
  }

  private List<Descriptors.Type> types() {
    return Arrays.stream(Descriptors.Type.values())
        .filter(type -> Samples.suits(text, type))
        .toList();
  }

  /** Truthful and full at the usual settings, in both forms, and exact at the exhaustive ones. */
  private void assertKeepsContract(Descriptors query, Descriptors train, Metric metric) {
    BruteForce truth = new BruteForce(query, List.of(train), metric);
    float radius = truth.radiusHolding(5);
    Matcher usual = holding(Matcher.create(spec.with(metric)), List.of(train));
    truth.checkNearest(usual.knn(query, 1, null), 1);
    truth.checkNearest(usual.knn(query, 7, null), 7);
    truth.checkNearest(usual.knn(query, train, 2, null), 2);
    truth.checkWithin(usual.radius(query, radius, null), radius);
    if (isForest()) {
      Unaided everyLeaf = new Unaided(spec.with(metric), query, train, Integer.MAX_VALUE);
      truth.assertExactNearest(everyLeaf.knn(2), 2);
      truth.assertExactNearest(everyLeaf.knn(7), 7);
      assertThat(truth.checkWithin(everyLeaf.radius(radius), radius)).isEqualTo(1);
    } else {
      IndexSpec exhaustive = Samples.exhaustive(spec).get(0).with(metric);
      Matcher exact = holding(Matcher.create(exhaustive), List.of(train));
      truth.assertExactNearest(exact.knn(query, 2, null), 2);
      truth.assertExactNearest(exact.knn(query, 7, null), 7);
      assertThat(truth.checkWithin(exact.radius(query, radius, null), radius)).isEqualTo(1);
    }
  }

  private boolean isForest() {
    Param effort = spec.name().equals("default") ? null : SpecTable.effort(spec.name());
    return effort != null && effort.key().equals("checks");
  }

  /** A graph whose beam holds all rows scans what it missed, so its beam stays one short. */
  @Test
  void isExactAtItsGreatestEffortOnRowsEnoughForADeepIndex() {
    Samples samples = new Samples(Descriptors.Type.BYTE, 16, 14);
    Descriptors train = samples.clustered(1200);
    Descriptors query = samples.uniform(20);
    BruteForce truth = new BruteForce(query, List.of(train), Metric.L2);
    for (IndexSpec exhaustive : Samples.exhaustive(spec)) {
      truth.assertExactNearest(Matcher.create(exhaustive).knn(query, train, 20, null), 20);
    }
    if (isForest() || spec.name().equals("hnsw")) {
      Unaided index = new Unaided(spec, query, train, isForest() ? Integer.MAX_VALUE : 1199);
      truth.assertExactNearest(index.knn(20), 20);
    }
    if (isForest()) {
      assertThat(new Unaided(spec, query, train, Integer.MAX_VALUE).radius(1e6f))
          .allSatisfy(list -> assertThat(list).hasSize(1200));
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({
    "FLOAT, L2", "FLOAT, SQUARED_L2", "FLOAT, L1", "FLOAT, COSINE", "FLOAT, INNER_PRODUCT",
    "BYTE, L2", "BYTE, SQUARED_L2", "BYTE, L1", "BYTE, COSINE", "BYTE, INNER_PRODUCT",
    "BITS, HAMMING", "BITS, HAMMING2"
  })
  void searchesEachTypeAndMetricAtOddWidths(Descriptors.Type type, Metric metric) {
    // The type's own metric meets every width. The others take turns, also between the indexes.
    int[] widths = {1, 13, 61};
    int turn = (type.ordinal() + metric.ordinal() + Samples.SPECS.indexOf(text)) % widths.length;
    for (int width : metric == spec.metricFor(type) ? widths : new int[] {widths[turn]}) {
      Samples samples = new Samples(type, width, width);
      Descriptors train = samples.clustered(200);
      Descriptors query = samples.near(train, 21);
      if (!Samples.suits(text, type)) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> Matcher.create(spec.with(metric)).knn(query, train, 1, null))
            .withMessageContaining("use ivf for bits");
      } else if (type == Descriptors.Type.FLOAT) {
        assertKeepsContract(scaled(query, 1e-3f, -0.1f), scaled(train, 1e-3f, -0.1f), metric);
      } else {
        assertKeepsContract(query, train, metric);
      }
    }
  }

  @Test
  void findsMostNeighboursOfClusteredRowsAlikeOnAnyThreads() {
    ExecutorService executor = Executors.newFixedThreadPool(3);
    try {
      for (Descriptors.Type type : types()) {
        Clustered shared = CLUSTERED.computeIfAbsent(type, Clustered::of);
        Descriptors train = shared.train;
        Descriptors query = shared.query;
        BruteForce truth = shared.truth;
        Matcher serial = holding(Matcher.create(spec), List.of(train));
        serial.setThreads(1);
        Neighbors expected = serial.knn(query, 3, null);
        float radius = shared.radius;
        assertThat(truth.checkNearest(expected, 3))
            .as("%s recall", type)
            .isGreaterThanOrEqualTo(0.95);
        // A split on one bit tells a k-d tree little, so it has a lower floor there.
        boolean splitsOnBits = spec.name().equals("kd-forest") && type == Descriptors.Type.BITS;
        assertThat(truth.checkWithin(serial.radius(query, radius, null), radius))
            .as("%s recall in a radius", type)
            .isGreaterThanOrEqualTo(splitsOnBits ? 0.85 : 0.95);
        Matcher parallel = holding(Matcher.create(spec), List.of(train));
        if (type == Descriptors.Type.BYTE) {
          parallel.setExecutor(executor, 4);
        } else {
          parallel.setThreads(3);
        }
        assertThat(lists(parallel.knn(query, 3, null))).isEqualTo(lists(expected));
      }
    } finally {
      executor.shutdown();
    }
  }

  @Test
  @Tag("slow")
  void filtersActDuringTheSearch() {
    List<PairFilter> filters =
        List.of(
            (query, image, row) -> (query + image + row) % 2 == 0,
            (query, image, row) -> image == 2 && row % 100 == query,
            (query, image, row) -> query > 0 && row == 17);
    for (Descriptors.Type type : types()) {
      Samples samples = new Samples(type, 16, 2);
      List<Descriptors> images =
          List.of(samples.clustered(1500), samples.clustered(0), samples.clustered(1000));
      Descriptors query = samples.clustered(20);
      Matcher usual = holding(Matcher.create(spec), images);
      for (PairFilter filter : filters) {
        BruteForce truth = new BruteForce(query, images, spec.metricFor(type), filter);
        truth.checkNearest(usual.knn(query, 3, filter), 3);
        assertThat(truth.checkWithin(usual.radius(query, 1e6f, filter), 1e6f))
            .isGreaterThanOrEqualTo(0.95);
      }
    }
  }

  @Test
  void returnsAllRowsWhenThereAreFewerThanK() {
    for (Descriptors.Type type : types()) {
      Samples samples = new Samples(type, 8, 3);
      Descriptors query = samples.uniform(15);
      for (int rows : new int[] {0, 1, 2, 3, 70}) {
        Descriptors train = samples.uniform(rows);
        new BruteForce(query, List.of(train), spec.metricFor(type))
            .assertExactNearest(
                Matcher.create(spec).knn(query, train, Integer.MAX_VALUE, null), Integer.MAX_VALUE);
        assertThat(Matcher.create(spec).knn(samples.uniform(0), train, 2, null).queries()).isZero();
      }
    }
  }

  @Test
  void radiusIncludesItsBoundary() {
    Descriptors train = Descriptors.ofFloats(new float[] {7, 0, 3, 4, 0, 3}, 2);
    assertThat(
            lists(
                Matcher.create(spec).radius(Descriptors.ofFloats(new float[2], 2), train, 5, null)))
        .containsExactly(List.of(new Match(0, 0, 2, 3), new Match(0, 0, 1, 5)));
  }

  @Test
  @Tag("slow")
  void radiusIsNotCappedByTheEffort() {
    for (Descriptors.Type type : types()) {
      Samples samples = new Samples(type, 32, 4);
      Descriptors train = samples.uniform(1500);
      Descriptors query = samples.uniform(10);
      BruteForce truth = new BruteForce(query, List.of(train), spec.metricFor(type));
      Matcher matcher = holding(Matcher.create(spec), List.of(train));
      for (float radius : new float[] {1e4f, Float.MAX_VALUE, Float.POSITIVE_INFINITY}) {
        assertThat(lists(matcher.radius(query, radius, null)))
            .allSatisfy(list -> assertThat(list.size()).isGreaterThan(1400));
      }
      float half = truth.ranking(0).get(750).distance();
      assertThat(truth.checkWithin(matcher.radius(query, half, null), half))
          .isGreaterThanOrEqualTo(0.95);
    }
  }

  @Test
  @Tag("slow")
  void tiesGoToTheLowestImageAndRow() {
    for (Descriptors.Type type : types()) {
      Samples samples = new Samples(type, 8, 5);
      Descriptors image = samples.uniform(100);
      Descriptors query = samples.near(image, 20);
      for (IndexSpec exhaustive : Samples.exhaustive(spec)) {
        Matcher matcher = holding(Matcher.create(exhaustive), List.of(image, image, image, image));
        matcher.train();
        matcher.add(image);
        assertThat(lists(matcher.knn(query, 3, null)))
            .allSatisfy(list -> assertThat(list).extracting(Match::image).containsExactly(0, 1, 2));
      }
    }
  }

  @Test
  @Tag("slow")
  void copesWithFewDistinctRows() {
    for (Descriptors.Type type : types()) {
      Samples samples = new Samples(type, 12, 6);
      float[] distinct = samples.uniform(5).toFloats();
      float[] values = new float[600 * 12];
      for (int i = 0; i < values.length; i++) {
        values[i] = (float) (int) distinct[i % distinct.length];
      }
      Descriptors train = samples.of(values);
      assertKeepsContract(samples.of(Arrays.copyOf(values, 15 * 12)), train, spec.metricFor(type));
      assertKeepsContract(samples.near(train, 15), train, spec.metricFor(type));
    }
  }

  /** Enough to overflow a stack, and for the default's index also a count of 16 bits. */
  @Test
  @Tag("slow")
  void copesWithManyIdenticalRows() {
    int rows = text.equals("default") || text.equals("ivf") ? 70_000 : 12_000;
    Descriptors.Type type =
        Samples.suits(text, Descriptors.Type.BITS) && !text.contains("(")
            ? Descriptors.Type.BITS
            : Descriptors.Type.FLOAT;
    Samples samples = new Samples(type, 2, 7);
    float[] values = new float[rows * 2];
    Arrays.fill(values, 7.5f);
    Descriptors train = samples.of(values);
    Descriptors query = samples.of(new float[] {7.5f, 7.5f, 0, 200});
    Matcher matcher = holding(Matcher.create(spec), List.of(train));
    Neighbors found = matcher.knn(query, 2, null);
    Neighbors truth = Matcher.create("exact").knn(query, train, 2, null);
    for (int q = 0; q < 2; q++) {
      assertThat(found.distance(q, 1)).isEqualTo(truth.distance(q, 1));
      assertThat(found.row(q, 0)).isLessThan(found.row(q, 1));
    }
    assertThat(matcher.radius(query, 1, null).count(0)).isGreaterThan(rows * 9 / 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"L2", "L1", "COSINE", "INNER_PRODUCT"})
  void skipsRowsThatAreNotFiniteOrOverflow(Metric metric) {
    Samples samples = new Samples(Descriptors.Type.FLOAT, 13, 8);
    float[] train = scaled(samples.clustered(300), 1e-3f, 0).toFloats();
    float[] query = scaled(samples.clustered(30), 1e-3f, 0).toFloats();
    float[] poisons = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 1e30f, -1e25f};
    for (int i = 0; i < 40; i++) {
      train[i * 7 * 13 + i % 13] = poisons[i % poisons.length];
    }
    Arrays.fill(train, 13, 26, 0);
    for (int i = 0; i < poisons.length; i++) {
      query[i * 3 * 13 + i] = poisons[i];
    }
    assertKeepsContract(samples.of(query), samples.of(train), metric);
  }

  @Test
  void findsNothingAmongRowsThatAreAllNaN() {
    Descriptors good = new Samples(Descriptors.Type.FLOAT, 4, 9).uniform(50);
    Descriptors bad = scaled(good, Float.NaN, 0);
    assertThat(lists(Matcher.create(spec).knn(good, bad, 2, null))).allMatch(List::isEmpty);
    assertThat(lists(Matcher.create(spec).knn(bad, good, 2, null))).allMatch(List::isEmpty);
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({"1e-40, 0", "1e-21, 0", "1e-17, 0", "1e15, 0", "1e-3, 1e4", "1, -1e8"})
  void searchesAtAnyScale(float factor, float offset) {
    for (int width : new int[] {3, 24}) {
      Samples samples = new Samples(Descriptors.Type.FLOAT, width, 10);
      Descriptors train = scaled(samples.clustered(200), factor, offset);
      assertKeepsContract(scaled(samples.clustered(20), factor, offset), train, Metric.L2);
    }
  }

  @Test
  void valuesNearTheLargestFloatMatchOnlyTheirCopies() {
    Samples samples = new Samples(Descriptors.Type.FLOAT, 6, 11);
    float[] values = scaled(samples.uniform(200), 1, -128).toFloats();
    Descriptors train = scaled(samples.of(values), Float.MAX_VALUE / 129, 0);
    assertKeepsContract(samples.of(Arrays.copyOf(train.toFloats(), 20 * 6)), train, Metric.L2);
  }

  @Test
  void outliersAreFoundAndHideNothing() {
    Samples samples = new Samples(Descriptors.Type.FLOAT, 20, 12);
    float[] train = samples.clustered(400).toFloats();
    float[] query = samples.clustered(30).toFloats();
    for (int i = 0; i < 10 * 20; i++) {
      float factor = (float) Math.pow(-20, 1 + i / 20);
      train[i] *= factor;
      query[i] *= factor;
    }
    assertKeepsContract(samples.of(query), samples.of(train), Metric.L2);
  }

  /** Floats that are whole numbers are stored as bytes, which must not show. */
  @ParameterizedTest
  @ValueSource(strings = {"L2", "L1"})
  void mixesWholeAndFractionalFloats(Metric metric) {
    Samples samples = new Samples(Descriptors.Type.BYTE, 24, 13);
    Descriptors train = samples.clustered(200);
    Descriptors query = samples.near(train, 20);
    assertKeepsContract(scaled(query, 1.3f, -20.25f), scaled(train, 1, 0), metric);
    assertKeepsContract(scaled(query, 1, 0), scaled(train, 0.9f, 0.25f), metric);

    List<Descriptors> images = new ArrayList<>();
    Matcher growing = Matcher.create(Samples.exhaustive(spec).get(0).with(metric));
    for (float offset : new float[] {0, 0.5f, 0}) {
      images.add(scaled(samples.clustered(100), 1, offset));
      growing.add(images.get(images.size() - 1));
      new BruteForce(query, images, metric)
          .assertExactNearest(growing.knn(scaled(query, 1, 0), 3, null), 3);
    }
  }
}
