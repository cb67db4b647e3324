package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.testing.Agreement.assertNearlyEqual;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.Steering;
import org.tiepoint.testing.Samples;
import org.tiepoint.testing.Terrain;

/** The default keeps its quality on every kind of data, and does not waste its work. */
class NoCliffsTest {
  private static final int QUERIES = 500;
  private static final int ROWS = 2400;

  static Stream<Arguments> everyTerrain() {
    return Stream.of(Terrain.values())
        .flatMap(
            terrain ->
                Stream.of(Descriptors.Type.values()).map(type -> Arguments.of(terrain, type)));
  }

  private static List<Match> flat(Neighbors found) {
    return lists(found).stream().flatMap(List::stream).toList();
  }

  @ParameterizedTest
  @MethodSource("everyTerrain")
  void findsWhatExactSearchDoes(Terrain terrain, Descriptors.Type type) {
    Terrain.Sets sets = terrain.draw(type, QUERIES, ROWS, 1);
    Descriptors query = sets.query();
    Matcher exact = holding(Matcher.create("exact"), List.of(sets.train()));
    Neighbors truth = exact.knn(query, 2);
    float radius =
        Math.max(
            1,
            (float)
                IntStream.range(0, QUERIES)
                    .mapToDouble(q -> truth.distance(q, 1))
                    .sorted()
                    .toArray()[QUERIES / 2]);
    Descriptors few = query.select(Ids.upTo(terrain == Terrain.PADDED ? 30 : QUERIES));
    List<Matcher> matchers =
        Stream.of("default", "ivf-signs(cells=12)")
            .map(spec -> holding(Matcher.create(spec), List.of(sets.train())))
            .toList();
    for (Matcher matcher : matchers) {
      assertThat(Samples.recall(matcher.knn(query, 1), truth)).isGreaterThanOrEqualTo(0.95);
      assertThat(matcher.explain()).startsWith("ivf");
      assertNearlyEqual(
          flat(matcher.radius(few, radius)), flat(exact.radius(few, radius)), "in a radius");
    }
    MatchOptions usual = MatchOptions.ratio(0.8f);
    List<MatchOptions> options =
        new ArrayList<>(List.of(MatchOptions.ratio(0.6f), usual, MatchOptions.ratio(0.95f)));
    for (int rarity : new int[] {8, 200}) {
      options.add(usual.filteredBy((q, image, row) -> (31 * q + row) % rarity == 0));
    }
    for (MatchOptions option : options) {
      List<Match> expected = exact.match(query, option);
      matchers.forEach(
          matcher ->
              assertNearlyEqual(
                  matcher.match(query, option),
                  expected,
                  matcher.spec() + " with options " + options.indexOf(option)));
    }
  }

  /** What an index did for the queries. A filter is asked once for each row that is measured. */
  private record Work(double measuredShare, double givenUpShare) {
    static Work of(Terrain terrain) {
      Terrain.Sets sets = terrain.draw(Descriptors.Type.FLOAT, QUERIES, ROWS, 2);
      MetricSpace space = MetricSpace.of(Rows.of(sets.train()), Metric.L2);
      AtomicLong measured = new AtomicLong();
      Batch batch =
          new Batch(
              MetricSpace.of(Rows.of(sets.query()), Metric.L2),
              new Steering(Goal.nearest(2), Metric.L2, QUERIES),
              0,
              (query, row) -> measured.incrementAndGet() > 0,
              Workers.SERIAL);
      Index index =
          BuiltIndex.build(BuildRequest.forReuse(space, IndexSpec.planned(), Workers.SERIAL))
              .index();
      index.search(batch, SpecTable.effort("ivf").of(index.spec()));
      return new Work(
          (double) measured.get() / QUERIES / ROWS, (double) batch.leftForScan().length / QUERIES);
    }
  }

  @Test
  void nearCopiesCostLittleMoreThanDistinctRows() {
    Work distinct = Work.of(Terrain.SCENES);
    Work bursts = Work.of(Terrain.BURSTS);
    assertThat(distinct.measuredShare).isLessThan(0.005);
    assertThat(bursts.measuredShare).isLessThan(0.01);
    assertThat(bursts.givenUpShare).isLessThan(0.02);
  }

  @Test
  void aQueryThatScoresCannotServeGoesToAScan() {
    assertThat(Work.of(Terrain.FAR_CLUSTERS).givenUpShare).isGreaterThan(0.9);
  }

  /** A scan passes about a dozen rows in the time that it takes to measure one. */
  @ParameterizedTest
  @EnumSource
  void noDataCostsMoreThanAScanBeforeItGetsOne(Terrain terrain) {
    assertThat(Work.of(terrain).measuredShare).isLessThan(1.0 / 12);
  }

  @ParameterizedTest
  @ValueSource(strings = {"exact", "exact(metric=l1)", "kd-forest(trees=1,checks=-1)"})
  void exactSearchPacksItsRowsOnce(String spec) {
    Samples samples = new Samples(Descriptors.Type.FLOAT, 64, 3);
    Matcher matcher = holding(Matcher.create(spec), List.of(samples.uniform(20_000)));
    matcher.setThreads(1);
    Descriptors query = samples.uniform(30);
    matcher.knn(query, 2);
    var thread = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = thread.getCurrentThreadAllocatedBytes();
    matcher.knn(query, 2);
    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000 * 64 / 2);
  }
}
