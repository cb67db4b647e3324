package org.tiepoint.tune.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.recall;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Samples;
import org.tiepoint.tune.Tuning;

/** The tuner's choices, with a {@link PriceList} in place of the clock. */
class TunerTest {
  private static final int SAMPLE = 500;
  private static final int ROWS = 1500;

  private final Samples samples = new Samples(Descriptors.Type.BYTE, 16, 1);
  private final List<Double> progress = new ArrayList<>();

  private Tuner.Choice tune(
      String spec,
      List<Descriptors> images,
      @Nullable Descriptors queries,
      PriceList prices,
      int leastSample) {
    IndexSpec auto = IndexSpec.parse(spec);
    Descriptors rows = Descriptors.concat(images);
    Metric metric = auto.metricFor(rows.type());
    return new Tuner(
            MetricSpace.of(Rows.of(rows), metric),
            IntStream.range(0, rows.rows()).map(row -> row / images.get(0).rows()).toArray(),
            queries == null ? null : MetricSpace.of(Rows.of(queries), metric),
            auto,
            Workers.SERIAL,
            progress::add,
            prices,
            leastSample)
        .tune();
  }

  /** With heats on a sample, and a few queries of another image. */
  private Tuning tuneSampled(String spec, PriceList prices) {
    List<Descriptors> images = List.of(samples.clustered(ROWS));
    return tune(spec, images, samples.clustered(100), prices, SAMPLE).tuning();
  }

  private static Neighbors nearest(IndexSpec spec, List<Descriptors> images, Descriptors query) {
    return holding(Matcher.create(spec), images).knn(query, 1, null);
  }

  private static double precision(IndexSpec spec, List<Descriptors> images, Descriptors query) {
    return recall(nearest(spec, images, query), nearest(IndexSpec.parse("exact"), images, query));
  }

  /**
   * Rows stand in for the queries, and with copies the poorest index would find them. Each budget
   * lets the families up to the favoured one enter.
   */
  @ParameterizedTest
  @CsvSource({
    "ivf-signs, BYTE, 0.6, 1, 1",
    "ivf-signs, FLOAT, 0.9, 2, 1",
    "ivf, FLOAT, 0.99, 1, 7",
    "ivf, BITS, 0.9, 2, 7",
    "signs, BYTE, 0.9, 1, 12",
    "kd-forest, BYTE, 0.9, 3, 16",
    "hc-forest, FLOAT, 0.8, 1, 23"
  })
  void theTargetHoldsOnAnotherImageAtLittleMoreEffortThanItTakes(
      String family, Descriptors.Type type, double target, int copies, int seconds) {
    Samples source = new Samples(type, 32, 2);
    List<Descriptors> images = Collections.nCopies(copies, source.clustered(3000 / copies));
    String auto = "auto(precision=" + target + ",seconds=" + seconds + ")";
    Tuning tuning = tune(auto, images, null, PriceList.favouring(family), 3000).tuning();
    assertThat(tuning.spec().name()).isEqualTo(family);
    assertThat(tuning.precision()).isGreaterThanOrEqualTo(target);
    assertThat(precision(tuning.spec(), images, source.clustered(1000)))
        .as("%s", tuning.spec())
        .isGreaterThanOrEqualTo(target - 0.03); // Both shares are estimates from a sample.
    // One cell of ivf may already be more than the target takes.
    if (!family.equals("ivf")) {
      assertThat(tuning.precision()).isLessThan(target + 0.03);
    }
  }

  @Test
  void aRecallTargetHoldsForTheRatioTest() {
    Descriptors train = samples.clustered(3000);
    PriceList prices = PriceList.favouring("kd-forest");
    IndexSpec chosen =
        tune("auto(recall=0.95,seconds=16)", List.of(train), samples.near(train, 600), prices, 3000)
            .tuning()
            .spec();
    assertThat(chosen.name()).isEqualTo("kd-forest");
    Features query = Features.of(samples.near(train, 1000));
    MatchOptions options = MatchOptions.ratio(0.8f);
    List<Match> found = Matcher.create(chosen).match(query, Features.of(train), options);
    List<Match> truth = Matcher.create("exact").match(query, Features.of(train), options);
    assertThat(truth).hasSizeGreaterThan(500);
    assertThat((double) truth.stream().filter(found::contains).count() / truth.size())
        .isBetween(0.92, 0.995);
  }

  @Test
  void theReportIsTrueAndItsSpecsRebuildTheirIndexes() {
    List<Descriptors> images = List.of(samples.clustered(ROWS));
    Descriptors query = samples.clustered(200);
    PriceList prices = PriceList.favouring("kd-forest");
    Tuning tuning =
        tune("auto(precision=0.8,seconds=8,seed=5)", images, query, prices, ROWS).tuning();
    assertThat(progress).isSorted().startsWith(0.0).endsWith(1.0).hasSizeGreaterThan(5);
    assertThat(tuning.spec().name()).isEqualTo("kd-forest");
    assertThat(tuning.speedup()).isBetween(50.0, 100.0);
    assertThat(tuning.buildSeconds()).isEqualTo(1.5);
    assertThat(tuning.memoryBytes()).isGreaterThan((long) ROWS * Integer.BYTES);
    assertThat(precision(tuning.spec(), images, query)).isEqualTo(tuning.precision());

    assertThat(tuning.frontier()).hasSizeGreaterThan(3);
    assertThat(tuning.frontier().stream().map(Tuning.Point::precision)).isSorted().endsWith(1.0);
    assertThat(tuning.frontier().stream().map(point -> -point.speedup())).isSorted();
    for (Tuning.Point point : tuning.frontier()) {
      assertThat(precision(point.spec(), images, query)).isEqualTo(point.precision());
    }
  }

  @Test
  void everyFamilyRunsOnTheSampleAndTheBestTwoOnAllRows() {
    // The runner-up of the heats is the quickest on all rows.
    PriceList prices =
        new PriceList(
            built ->
                switch (built.spec().name()) {
                  case "hnsw" -> 0.01;
                  case "kmeans-tree" -> built.space().usableCount() == SAMPLE ? 0.05 : 0.001;
                  default -> 0.3;
                });
    Tuning tuning = tuneSampled("auto(seconds=45,build_weight=0)", prices);
    assertThat(prices.builtOn(SAMPLE))
        .containsAll(SpecTable.INDEXES.stream().filter(name -> !name.equals("exact")).toList());
    // The default always enters, and the winner then meets its own defaults.
    assertThat(prices.builtOn(ROWS))
        .containsExactly("ivf-signs", "hnsw", "kmeans-tree", "kmeans-tree");
    assertThat(tuning.spec().name()).isEqualTo("kmeans-tree");
    assertThat(prices.elapsed()).isLessThanOrEqualTo(45);
  }

  @Test
  void aLargeSetIsSampledAndOneIndexMeetsTheTargetOnAllRowsEvenIfTimeIsUp() {
    int rows = Tuner.LEAST_SAMPLE * 8 / 5;
    List<Descriptors> images = List.of(samples.clustered(rows));
    PriceList prices = PriceList.favouring("ivf-signs");
    Tuner.Choice tuned = tune("auto(seconds=1)", images, null, prices, Tuner.LEAST_SAMPLE);
    assertThat(prices.builds)
        .extracting(built -> built.space().usableCount())
        .containsExactly(Tuner.LEAST_SAMPLE, rows);
    assertThat(tuned.built().space().usableCount()).isEqualTo(rows);
    assertThat(tuned.tuning().spec().name()).isEqualTo("ivf-signs");
    assertThat(precision(tuned.tuning().spec(), images, samples.clustered(500)))
        .isGreaterThan(0.87);
  }

  @Test
  void aScanWinsIfNoIndexIsQuickerOrBuildsWeighTooMuch() {
    PriceList slow = new PriceList(built -> 1.1);
    assertThat(tuneSampled("auto(seconds=3)", slow).spec().name()).isEqualTo("exact");
    assertThat(slow.builtOn(ROWS)).isNotEmpty();
    assertThat(
            tuneSampled("auto(seconds=3,build_weight=10)", PriceList.favouring("ivf"))
                .spec()
                .name())
        .isEqualTo("exact");
  }

  @Test
  void aPrecisionOfOneScansAllRowsAndBuildsNothing() {
    PriceList prices = PriceList.favouring("ivf");
    Tuner.Choice tuned =
        tune("auto(precision=1)", List.of(samples.clustered(ROWS)), null, prices, SAMPLE);
    assertThat(tuned.tuning().spec().name()).isEqualTo("exact");
    assertThat(tuned.built().space().usableCount()).isEqualTo(ROWS);
    assertThat(prices.builds).isEmpty();
  }

  /** The budget lets each family that suits the metric enter once. */
  @ParameterizedTest
  @CsvSource({
    "2, 1, L2",
    "100, 0, L2",
    "100, 1e30, L2",
    "100, 1, L1",
    "100, 1, COSINE",
    "100, 1, INNER_PRODUCT"
  })
  void everyFamilyCopesWithOddRows(int rows, float factor, Metric metric) {
    Descriptors train = Samples.scaled(samples.clustered(rows), factor, 0);
    PriceList prices = PriceList.favouring("kmeans-tree");
    String auto = "auto(seconds=" + 0.012 * rows + ",metric=" + metric + ")";
    IndexSpec chosen = tune(auto, List.of(train), null, prices, SAMPLE).tuning().spec();
    assertThat(prices.builtOn(rows)).contains("kmeans-tree", "hnsw");
    new BruteForce(train, List.of(train), metric)
        .checkNearest(Matcher.create(chosen).knn(train, train, 2, null), 2);
  }
}
