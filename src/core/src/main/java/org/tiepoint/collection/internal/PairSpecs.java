package org.tiepoint.collection.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.tune.internal.Tuner;

/** Resolves {@code auto} for train images: the first of a kind tunes, and the rest reuse that. */
final class PairSpecs {
  /** Below this many pairs of rows, a scan is over before tuning could begin to repay itself. */
  private static final long PAIRS_WORTH_TUNING = 100_000_000;

  /** The images of one job differ much in size, and tuning again takes seconds. */
  private static final int GROWTH_TO_RETUNE = 4;

  private record Winner(Descriptors.Type type, int width, int rows, IndexSpec spec) {}

  private final IndexSpec auto;
  private final List<Winner> winners = new ArrayList<>();

  PairSpecs(IndexSpec auto) {
    this.auto = auto;
  }

  /**
   * What was found on the collection serves pairs of its kind. For a small pair that leaves {@code
   * auto}, which then scans.
   */
  IndexSpec specFor(
      Rows train, @Nullable Rows queries, @Nullable Tuned collection, Workers workers) {
    if (train.rows() == 0) {
      return auto;
    } else if (collection != null && collection.suits(train)) {
      return collection.tuning().spec();
    } else if (queries != null) {
      if ((long) train.rows() * queries.rows() < PAIRS_WORTH_TUNING) {
        return auto;
      }
      queries.checkComparable("the query", train, "the train image");
    }
    return winner(train, queries, workers);
  }

  /** Threads that come while one tunes wait for its winner, as they would disturb its timings. */
  private synchronized IndexSpec winner(Rows train, @Nullable Rows queries, Workers workers) {
    for (Winner winner : winners) {
      if (winner.type == train.type()
          && winner.width == train.width()
          && (long) GROWTH_TO_RETUNE * winner.rows >= train.rows()) {
        return winner.spec;
      }
    }
    Metric metric = auto.metricFor(train.type());
    MetricSpace space = MetricSpace.of(train, metric);
    MetricSpace sample = queries == null ? null : MetricSpace.of(queries, metric);
    IndexSpec spec =
        new Tuner(space, new int[train.rows()], sample, countingBuilds(auto), workers, share -> {})
            .tune()
            .tuning()
            .spec();
    winners.add(new Winner(train.type(), train.width(), train.rows(), spec));
    return spec;
  }

  /** Each train image pays for a build of its own, which a collection pays once. */
  static IndexSpec countingBuilds(IndexSpec auto) {
    return SpecTable.BUILD_WEIGHT.isSet(auto) ? auto : SpecTable.BUILD_WEIGHT.set(auto, 1);
  }
}
