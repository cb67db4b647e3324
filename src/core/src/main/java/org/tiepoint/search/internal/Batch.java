package org.tiepoint.search.internal;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * One call's queries, and where their results go.
 *
 * @param firstRow what the collector adds to the row numbers of the index being searched
 * @param filter sees the index's own row numbers
 * @param givenUp by query, whether the index has left it for a scan
 */
public record Batch(
    MetricSpace queries,
    Steering steering,
    Collector collector,
    int firstRow,
    @Nullable RowFilter filter,
    Workers workers,
    boolean[] givenUp) {
  public Batch(
      MetricSpace queries,
      Steering steering,
      int firstRow,
      @Nullable RowFilter filter,
      Workers workers) {
    this(
        queries,
        steering,
        steering.collector(),
        firstRow,
        filter,
        workers,
        new boolean[steering.collector().queries()]);
  }

  /** Leaves a query for a scan, which will offer it every row of the index afresh. */
  public void giveUp(int query) {
    givenUp[query] = true;
  }

  public void giveUpAll() {
    for (int query : queries.usable()) {
      giveUp(query);
    }
  }

  /** The queries that were given up. */
  public int[] leftForScan() {
    int[] left = queries.usable();
    int count = 0;
    for (int query : left) {
      if (givenUp[query]) {
        left[count++] = query;
      }
    }
    return Arrays.copyOf(left, count);
  }

  /** Narrows the batch to some of its queries, which keep their numbers. */
  public Batch only(int[] ids) {
    return new Batch(queries.only(ids), steering, firstRow, filter, workers);
  }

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
