package org.tiepoint.match.internal.collection;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.collect.RatioPruning;
import org.tiepoint.kernel.internal.collect.RatioTest;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.match.PairFilter;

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

  public Collector nearest(Rows queries, int k) {
    return nearest(prepare(queries), k);
  }

  public Collector nearest(MetricSpace queries, int k) {
    int wanted = atMostAll(k);
    Collector collector = Collector.nearest(snapshot.metric(), queries.rows().rows(), wanted);
    return fill(collector, wanted == 2 ? RatioPruning.likely(collector) : null, queries);
  }

  /** Like {@link #nearest}, but sure only of the rows that pass the test against the last. */
  public Collector standingOut(Rows queries, int k, RatioTest test) {
    return fill(
        Collector.standingOut(snapshot.metric(), queries.rows(), atMostAll(k), test),
        null,
        prepare(queries));
  }

  private int atMostAll(int k) {
    int rows = 0;
    for (Segment segment : snapshot.segments()) {
      rows += Math.min(segment.liveRows(), segment.built().space().usableCount());
    }
    return Math.max(1, Math.min(k, rows));
  }

  /** The two nearest rows of each query that passes the ratio test, and any two of the others. */
  public Collector forRatioTest(MetricSpace queries, RatioTest test) {
    Collector two = Collector.nearest(snapshot.metric(), queries.rows().rows(), 2);
    return fill(two, RatioPruning.known(two, test), queries);
  }

  public Collector within(Rows queries, float radius) {
    return fill(
        Collector.within(snapshot.metric(), queries.rows(), radius), null, prepare(queries));
  }

  private MetricSpace prepare(Rows queries) {
    snapshot.checkQuery(queries);
    boolean idle = snapshot.isEmpty() || queries.rows() == 0;
    // Where there is nothing to search, the metric need not suit the rows.
    return MetricSpace.of(queries, idle ? Metric.L2 : snapshot.metric());
  }

  private Collector fill(Collector collector, @Nullable RatioPruning pruning, MetricSpace queries) {
    if (!snapshot.isEmpty() && queries.rows().rows() > 0) {
      searchSegments(queries, collector, pruning);
      int[] doubtful = pruning == null ? new int[0] : pruning.doubtful();
      if (doubtful.length > 0) {
        searchSegments(queries.only(doubtful), collector, pruning);
      }
    }
    return collector.sorted();
  }

  /** Segments share the collector, so what the first and largest finds narrows the rest. */
  private void searchSegments(
      MetricSpace queries, Collector collector, @Nullable RatioPruning pruning) {
    int firstRow = 0;
    for (Segment segment : snapshot.segments()) {
      segment
          .built()
          .search(
              new Batch(
                  queries,
                  collector,
                  firstRow,
                  SegmentFilter.of(segment, filter),
                  pruning,
                  workers));
      firstRow += segment.rows().rows();
    }
  }
}
