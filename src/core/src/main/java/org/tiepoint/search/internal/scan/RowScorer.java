package org.tiepoint.search.internal.scan;

import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.RowFilter;

/**
 * Scores scattered rows for one query at a time. Rows wait until there is a block of them, whose
 * cache misses overlap. Belongs to one thread.
 */
public final class RowScorer {
  private static final int BLOCK = 64;

  private final Batch batch;
  private final DistanceComputer computer;
  private final int[] pending = new int[2 * BLOCK];
  private final float[] distances = new float[pending.length];
  private int count;

  public RowScorer(MetricSpace space, Batch batch) {
    this.batch = batch;
    this.computer = new DistanceComputer(batch.queries(), space);
  }

  /**
   * Takes those of {@code ids[from..to)} that the filter allows and that {@code visited}, if given,
   * has not seen. The collector has them all only after {@link #flush}.
   *
   * @return how many rows the filter allowed, seen before or not
   */
  public int add(int query, int[] ids, int from, int to, @Nullable Visited visited) {
    RowFilter filter = batch.filter();
    int allowed = 0;
    for (int first = from; first < to; first += BLOCK) {
      int end = count + Math.min(BLOCK, to - first);
      System.arraycopy(ids, first, pending, count, end - count);
      end = filter == null ? end : filter.keepAllowed(query, pending, count, end);
      allowed += end - count;
      count = visited == null ? end : visited.add(pending, count, end, pending, count);
      if (count >= BLOCK) {
        flush(query);
      }
    }
    return allowed;
  }

  /**
   * Whether a search that has been allowed {@code checked} rows may stop, as {@link Batch} decides.
   */
  public boolean isDone(int query, long checked, int checks) {
    if (checked < checks) {
      return false;
    }
    flush(query);
    return batch.isDone(query, checked, checks);
  }

  public void flush(int query) {
    computer.measure(query, pending, 0, count, distances);
    float bound = batch.collector().bound(query);
    for (int i = 0; i < count; i++) {
      if (distances[i] <= bound) {
        batch.offer(query, pending[i], distances[i]);
        bound = batch.collector().bound(query);
      }
    }
    count = 0;
  }
}
