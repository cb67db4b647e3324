package org.tiepoint.tune.internal;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;
import org.tiepoint.search.internal.RowFilter;

/** Sample queries with their true neighbours, to measure indexes by. */
final class Trial {
  /** A neighbour this much nearer than the next is all but a copy, as from a still camera. */
  private static final float TWIN_RATIO = 0.5f;

  private static final int TWIN_RANKS = 4;
  private static final int MOST_HIDDEN = 14;
  private static final int FEWEST_MATCHES = 30;

  /** Enough to time a scan, which is slow, and whose accuracy is known. */
  private static final int SCANNED_QUERIES = 256;

  /** One timed search. */
  record Result(BuiltIndex built, double precision, double secondsPerQuery) {}

  /** A query's least distance, and whether the row there passes the ratio test. */
  private record Truth(float nearest, boolean match) {
    /** Takes the rows found from this rank on. With none, the distance is NaN. */
    static Truth of(Collector found, int query, int rank, float ratio) {
      int left = found.count(query) - rank;
      if (left == 0) {
        return new Truth(Float.NaN, false);
      }
      float nearest = Ranked.value(found.get(query, rank));
      return new Truth(
          nearest,
          ratio > 0
              && (left == 1
                  || new RatioTest(ratio)
                      .passes(nearest, Ranked.value(found.get(query, rank + 1)))));
    }
  }

  private final MetricSpace queries;
  private final @Nullable RowFilter filter;
  private final Truth[] truths;

  /** Zero where the measure is the nearest neighbour. */
  private final float ratio;

  private final int cases;
  private final Workers timed = Workers.SERIAL.interruptible();

  private Trial(MetricSpace queries, @Nullable RowFilter filter, Truth[] truths, float ratio) {
    this.queries = queries;
    this.filter = filter;
    this.truths = truths;
    int matches = (int) Arrays.stream(truths).filter(Truth::match).count();
    // Too few matches measure nothing; finding nearest neighbours is the stricter stand-in.
    this.ratio = matches >= FEWEST_MATCHES ? ratio : 0;
    this.cases =
        this.ratio > 0
            ? matches
            : (int) Arrays.stream(truths).filter(truth -> !Float.isNaN(truth.nearest)).count();
  }

  static Trial withQueries(
      BuiltIndex exact,
      MetricSpace queries,
      int count,
      float ratio,
      SplittableRandom random,
      Workers workers) {
    MetricSpace sample = queries.select(Ids.sample(queries.usable(), count, random));
    Collector near = exact.search(sample, Goal.nearest(2), null, workers);
    Truth[] truths = new Truth[near.queries()];
    Arrays.setAll(truths, query -> Truth.of(near, query, 0, ratio));
    return new Trial(sample, null, truths, ratio);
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
    Collector near = exact.search(queries, Goal.nearest(MOST_HIDDEN + 2), filter, workers);
    Arrays.setAll(twins, query -> twins(near, query, ratio == 0));
    Truth[] truths = new Truth[rows.length];
    Arrays.setAll(truths, query -> Truth.of(near, query, twins[query].length, ratio));
    return new Trial(queries, filter, truths, ratio);
  }

  private static int[] twins(Collector near, int query, boolean beyondCopies) {
    int hidden = 0;
    for (int rank = 1; rank < near.count(query) && rank <= MOST_HIDDEN; rank++) {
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

  /**
   * The target plus one standard error of this trial, so that chance seldom leaves a choice short.
   */
  double bar(double target) {
    return Math.min(1, target + Math.sqrt(target * (1 - target) / Math.max(1, cases)));
  }

  private Collector search(BuiltIndex built, MetricSpace some) {
    return built.search(some, ratio == 0 ? Goal.nearest(1) : Goal.TWO_FOR_ANY_RATIO, filter, timed);
  }

  Result runExact(BuiltIndex exact, Stopwatch stopwatch) {
    MetricSpace some = queries.select(Ids.upTo(Math.min(truths.length, SCANNED_QUERIES)));
    return new Result(exact, 1, perQuery(stopwatch.search(exact, () -> search(exact, some))));
  }

  Result run(BuiltIndex built, Stopwatch stopwatch) {
    Stopwatch.Timed<Collector> search = stopwatch.search(built, () -> search(built, queries));
    int hits = 0;
    for (int query = 0; query < truths.length; query++) {
      Truth truth = truths[query], found = Truth.of(search.value(), query, 0, ratio);
      hits +=
          found.nearest <= truth.nearest && (ratio == 0 || (truth.match && found.match)) ? 1 : 0;
    }
    return new Result(built, cases == 0 ? 1 : (double) hits / cases, perQuery(search));
  }

  private static double perQuery(Stopwatch.Timed<Collector> search) {
    return Math.max(1e-9, search.seconds()) / Math.max(1, search.value().queries());
  }
}
