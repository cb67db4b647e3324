package org.tiepoint.kernel.internal;

import org.jspecify.annotations.Nullable;

/**
 * Scores scattered rows for one query at a time. Rows wait until there is a block of them, whose
 * cache misses overlap. Belongs to one thread.
 */
public final class Gather {
  private static final int BLOCK = 64;

  private final Batch batch;
  private final Ruler ruler;
  private final int[] pending = new int[2 * BLOCK];
  private final float[] distances = new float[pending.length];
  private int count;

  public Gather(Space space, Batch batch) {
    this.batch = batch;
    this.ruler = new Ruler(batch.queries(), space);
  }

  /**
   * Takes those of {@code ids[from..to)} that the filter allows and that {@code visited}, if given,
   * has not seen. The collector has them all only after {@link #flush}.
   *
   * @return how many rows were taken
   */
  public int add(int query, int[] ids, int from, int to, @Nullable Visited visited) {
    int taken = 0;
    for (int first = from; first < to; first += BLOCK) {
      int last = Math.min(to, first + BLOCK);
      int before = count;
      if (visited == null) {
        System.arraycopy(ids, first, pending, count, last - first);
        count += last - first;
      } else {
        count = visited.add(ids, first, last, pending, count);
      }
      RowFilter filter = batch.filter();
      if (filter != null) {
        count = filter.keepAllowed(query, pending, before, count);
      }
      taken += count - before;
      if (count >= BLOCK) {
        flush(query);
      }
    }
    return taken;
  }

  /** Whether a search that has taken {@code checked} rows may stop, as {@link Batch} decides. */
  public boolean isDone(int query, int checked, int checks) {
    if (checked < checks) {
      return false;
    }
    flush(query);
    return batch.isDone(query, checked, checks);
  }

  public void flush(int query) {
    ruler.measure(query, pending, count, distances);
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
