package org.tiepoint.collection.internal;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RowFilter;
import org.tiepoint.search.internal.Steering;

/** Searches the segments of a snapshot. Results are sorted, and number rows as its locator does. */
public final class Search {

  private final Snapshot snapshot;
  private final @Nullable PairFilter filter;
  private final Workers workers;

  public Search(Snapshot snapshot, @Nullable PairFilter filter, Workers workers) {
    this.snapshot = snapshot;
    this.filter = filter;
    this.workers = workers;
  }

  public Collector run(Rows queries, Goal goal) {
    snapshot.checkQuery(queries);
    boolean idle = snapshot.isEmpty() || queries.rows() == 0;
    // Where there is nothing to search, the metric need not suit the rows.
    return run(MetricSpace.of(queries, idle ? Metric.L2 : snapshot.metric()), goal);
  }

  public Collector run(MetricSpace queries, Goal goal) {
    Steering steering =
        new Steering(goal.among(liveRows()), snapshot.metric(), queries.rows().rows());
    if (queries.rows().rows() > 0) {
      searchSegments(queries, steering);
      int[] doubtful = steering.doubtful();
      if (doubtful.length > 0) {
        searchSegments(queries.only(doubtful), steering);
      }
    }
    return steering.collector().sorted();
  }

  private int liveRows() {
    int rows = 0;
    for (Segment segment : snapshot.segments()) {
      rows += Math.min(segment.liveRows(), segment.built().space().usableCount());
    }
    return rows;
  }

  /** Segments share the collector, so what the first and largest finds narrows the rest. */
  private void searchSegments(MetricSpace queries, Steering steering) {
    int firstRow = 0;
    for (Segment segment : snapshot.segments()) {
      RowFilter allowed = SegmentFilter.of(segment, filter);
      segment.built().search(new Batch(queries, steering, firstRow, allowed, workers));
      firstRow += segment.rows().rows();
    }
  }
}
