package org.tiepoint.match.internal.collection;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.collect.RatioTest;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.RowFilter;
import org.tiepoint.match.PairFilter;

/** Searches the segments of a snapshot. Results are sorted, and number rows as its locator does. */
public final class Search {
  /** The test that a caller who names none is taken to apply to two neighbours. */
  public static final RatioTest USUAL_TEST = new RatioTest(0.8f);

  private final Snapshot snapshot;
  private final @Nullable PairFilter filter;
  private final Workers workers;

  public Search(Snapshot snapshot, @Nullable PairFilter filter, Workers workers) {
    this.snapshot = snapshot;
    this.filter = filter;
    this.workers = workers;
  }

  public Collector nearest(Rows queries, int k) {
    int rows = 0;
    for (Segment segment : snapshot.segments()) {
      rows += Math.min(segment.liveRows(), segment.built().space().usableCount());
    }
    int wanted = Math.max(1, Math.min(k, rows));
    return fill(
        wanted == 2
            ? Collector.twoNearest(snapshot.metric(), queries.rows(), USUAL_TEST.ratio())
            : Collector.nearest(snapshot.metric(), queries.rows(), wanted),
        queries);
  }

  /** The two nearest rows of each query that passes the ratio test, and any two of the others. */
  public Collector forRatioTest(Rows queries, float ratio) {
    return fill(Collector.forRatioTest(snapshot.metric(), queries.rows(), ratio), queries);
  }

  public Collector within(Rows queries, float radius) {
    return fill(Collector.within(snapshot.metric(), queries.rows(), radius), queries);
  }

  private Collector fill(Collector collector, Rows queries) {
    snapshot.checkQuery(queries);
    if (!snapshot.isEmpty() && queries.rows() > 0) {
      MetricSpace prepared = MetricSpace.of(queries, snapshot.metric());
      searchSegments(prepared, collector);
      int[] doubtful = collector.doubtful();
      if (doubtful.length > 0) {
        searchSegments(prepared.only(doubtful), collector);
      }
    }
    return collector.sorted();
  }

  /** Segments share the collector, so what the first and largest finds narrows the rest. */
  private void searchSegments(MetricSpace queries, Collector collector) {
    int firstRow = 0;
    for (Segment segment : snapshot.segments()) {
      segment.built().search(new Batch(queries, collector, firstRow, rowFilter(segment), workers));
      firstRow += segment.rows().rows();
    }
  }

  private @Nullable RowFilter rowFilter(Segment segment) {
    BitSet removed = segment.removed();
    PairFilter pairs = filter;
    if (pairs == null) {
      return removed.isEmpty() ? null : (query, row) -> !removed.get(row);
    }
    int[] images = segment.images();
    int[] starts = segment.starts();
    return (query, row) -> {
      int slot = Locator.slot(starts, row);
      return !removed.get(row) && pairs.allows(query, images[slot], row - starts[slot]);
    };
  }
}
