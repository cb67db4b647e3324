package org.tiepoint.search.internal.scan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.RowFilter;

/**
 * Rows that await their true distance from a query. They are measured a block at a time, so that
 * their cache misses overlap, and the collector has them all only after {@link #flush}. Between two
 * flushes, the rows of one query must be added in one run. Belongs to one thread.
 */
public final class PendingRows {
  private static final int BLOCK = 64;

  private final Batch batch;
  private final DistanceComputer computer;
  private final int[] queries = new int[2 * BLOCK];
  private final int[] rows = new int[queries.length];
  private final float[] distances = new float[queries.length];
  private int count;

  public PendingRows(MetricSpace space, Batch batch) {
    this.batch = batch;
    this.computer = new DistanceComputer(batch.queries(), space);
  }

  /** Takes the row if the filter allows it. */
  public void add(int query, int row) {
    if (batch.allows(query, row)) {
      queries[count] = query;
      rows[count++] = row;
      if (count >= BLOCK) {
        flush();
      }
    }
  }

  /**
   * Takes those of {@code ids[from..to)} that the filter allows and that {@code visited}, if given,
   * has not seen.
   *
   * @return how many rows the filter allowed, seen before or not
   */
  public int addAll(int query, int[] ids, int from, int to, @Nullable Visited visited) {
    RowFilter filter = batch.filter();
    int allowed = 0;
    for (int first = from; first < to; first += BLOCK) {
      int start = count, end = start + Math.min(BLOCK, to - first);
      System.arraycopy(ids, first, rows, start, end - start);
      end = filter == null ? end : filter.keepAllowed(query, rows, start, end);
      allowed += end - start;
      count = visited == null ? end : visited.add(rows, start, end, rows, start);
      Arrays.fill(queries, start, count, query);
      if (count >= BLOCK) {
        flush();
      }
    }
    return allowed;
  }

  public void flush() {
    if (count > 0 && queries[0] == queries[count - 1]) {
      computer.measure(queries[0], rows, 0, count, distances);
    } else {
      computer.measurePairs(queries, rows, count, distances);
    }
    for (int i = 0; i < count; i++) {
      batch.offer(queries[i], rows[i], distances[i]);
    }
    count = 0;
  }
}
