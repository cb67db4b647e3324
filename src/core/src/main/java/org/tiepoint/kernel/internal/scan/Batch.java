package org.tiepoint.kernel.internal.scan;

import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * One call's queries, and where their results go.
 *
 * @param firstRow what the collector adds to the row numbers of the index being searched
 * @param filter sees the index's own row numbers
 */
public record Batch(
    MetricSpace queries,
    Collector collector,
    int firstRow,
    @Nullable RowFilter filter,
    Workers workers) {
  public boolean allows(int query, int row) {
    return filter == null || filter.allows(query, row);
  }

  public void offer(int query, int row, float raw) {
    collector.offer(query, firstRow + row, raw);
  }

  /**
   * Whether a search that has compared {@code checked} rows may stop. A radius search goes on while
   * it keeps finding rows, so its results are never capped by {@code checks}.
   */
  public boolean isDone(int query, long checked, int checks) {
    long earned = collector.isRadius() ? 32L * collector.wanted(query) : 0;
    return checked >= checks + earned && collector.isSatisfied(query);
  }

  /** Runs one searcher per part of the queries. */
  public void forEachQuery(Supplier<IntConsumer> searchers) {
    int[] usable = queries.usable();
    workers.ranges(
        usable.length,
        16,
        1024,
        (from, to) -> {
          IntConsumer searcher = searchers.get();
          for (int i = from; i < to; i++) {
            searcher.accept(usable[i]);
          }
        });
  }
}
