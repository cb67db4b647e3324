package org.tiepoint.tune.internal;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.collect.RatioPruning;
import org.tiepoint.kernel.internal.collect.RatioTest;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.RowFilter;

/** Sample queries with their true neighbours, to measure indexes by. */
final class Trial {
  /** A neighbour this much nearer than the next is the same point of the scene, seen again. */
  private static final float TWIN_RATIO = 0.85f;

  private static final int TWIN_RANKS = 4;
  private static final int FEWEST_MATCHES = 30;

  /** One timed search. */
  record Result(BuiltIndex built, double precision, double secondsPerQuery) {}

  private final MetricSpace queries;
  private final @Nullable RowFilter filter;
  private final Collector truth;

  /** Zero where the measure is the nearest neighbour. */
  private final float ratio;

  private final int cases;
  private final Workers timed = Workers.SERIAL.interruptible();

  private Trial(
      BuiltIndex exact,
      MetricSpace queries,
      @Nullable RowFilter filter,
      float ratio,
      Workers workers) {
    this.queries = queries;
    this.filter = filter;
    this.truth = exact.nearest(queries, 2, filter, workers);
    int matches =
        (int)
            IntStream.range(0, truth.queries())
                .filter(query -> passes(truth, query, ratio))
                .count();
    // Too few matches measure nothing; finding nearest neighbours is the stricter stand-in.
    this.ratio = matches >= FEWEST_MATCHES ? ratio : 0;
    this.cases =
        this.ratio > 0
            ? matches
            : (int)
                IntStream.range(0, truth.queries()).filter(query -> truth.count(query) > 0).count();
  }

  static Trial withQueries(
      BuiltIndex exact,
      MetricSpace queries,
      int count,
      float ratio,
      SplittableRandom random,
      Workers workers) {
    return new Trial(
        exact, queries.select(Ids.sample(queries.usable(), count, random)), null, ratio, workers);
  }

  /**
   * Rows of the index stand in for the queries of another image. Each is kept from itself, its
   * copies and the rest of its own image, and, unless matches are the measure, from its twins.
   */
  static Trial withOwnRows(
      BuiltIndex exact,
      int[] imageOfRow,
      int count,
      float ratio,
      SplittableRandom random,
      Workers workers) {
    MetricSpace space = exact.space();
    int[] rows = Ids.sample(space.usable(), count, random);
    MetricSpace queries = space.select(rows);
    int[] sizes = new int[Arrays.stream(imageOfRow).max().orElse(0) + 1];
    for (int image : imageOfRow) {
      sizes[image]++;
    }
    int[][] twins = new int[rows.length][0];
    RowFilter filter =
        new RowFilter() {
          @Override
          public boolean allows(int query, int row) {
            int image = imageOfRow[rows[query]];
            // Hiding an image that is a large part of the rows would measure a much smaller index.
            if (row == rows[query]
                || (imageOfRow[row] == image && sizes[image] <= imageOfRow.length / 4)) {
              return false;
            }
            return Arrays.binarySearch(twins[query], row) < 0;
          }

          @Override
          public boolean hidesRows() {
            return true;
          }
        };
    Collector near = exact.nearest(queries, 4 * TWIN_RANKS, filter, workers);
    Arrays.setAll(twins, query -> twins(near, query, ratio == 0));
    return new Trial(exact, queries, filter, ratio, workers);
  }

  private static int[] twins(Collector near, int query, boolean beyondCopies) {
    int hidden = 0;
    for (int rank = 1; rank < near.count(query); rank++) {
      float before = Ranked.value(near.get(query, rank - 1));
      if (before == 0
          || (beyondCopies
              && rank <= TWIN_RANKS
              && before < TWIN_RATIO * Ranked.value(near.get(query, rank)))) {
        hidden = rank;
      }
    }
    return IntStream.range(0, hidden)
        .map(rank -> Ranked.id(near.get(query, rank)))
        .sorted()
        .toArray();
  }

  private static boolean passes(Collector found, int query, float ratio) {
    return ratio > 0 && new RatioTest(ratio).passes(found, query);
  }

  /**
   * The target plus one standard error of this trial, so that chance seldom leaves a choice short.
   */
  double bar(double target) {
    return Math.min(1, target + Math.sqrt(target * (1 - target) / Math.max(1, cases)));
  }

  private Collector search(BuiltIndex built) {
    if (ratio == 0) {
      return built.nearest(queries, 1, filter, timed);
    }
    Collector two = Collector.nearest(queries.metric(), truth.queries(), 2);
    built.search(
        new Batch(queries, two, 0, filter, RatioPruning.likely(two, new RatioTest(ratio)), timed));
    return two.sorted();
  }

  Result run(BuiltIndex built, Stopwatch stopwatch) {
    Stopwatch.Timed<Collector> search = stopwatch.search(built, () -> search(built));
    Collector found = search.value();
    int hits = 0;
    for (int query = 0; query < truth.queries(); query++) {
      boolean nearest =
          found.count(query) > 0
              && Ranked.value(found.get(query, 0)) <= Ranked.value(truth.get(query, 0));
      hits +=
          nearest && (ratio == 0 || (passes(truth, query, ratio) && passes(found, query, ratio)))
              ? 1
              : 0;
    }
    return new Result(
        built,
        cases == 0 ? 1 : (double) hits / cases,
        Math.max(1e-9, search.seconds()) / Math.max(1, truth.queries()));
  }
}
