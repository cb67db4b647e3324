package org.tiepoint.kernel.internal;

import org.jspecify.annotations.Nullable;

/** Scores scattered rows for one query at a time. Belongs to one thread. */
public final class Gather {
  private final Batch batch;
  private final Ruler ruler;
  private final int[] pending = new int[64];
  private int count;

  public Gather(Space space, Batch batch) {
    this.batch = batch;
    this.ruler = new Ruler(batch.queries(), space);
  }

  /**
   * Offers those of {@code ids[from..to)} that the filter allows and that {@code visited}, if
   * given, has not seen.
   *
   * @return how many rows were compared
   */
  public int offer(int query, int[] ids, int from, int to, @Nullable Visited visited) {
    int compared = 0;
    for (int i = from; i < to; i++) {
      int row = ids[i];
      if ((visited == null || visited.add(row)) && batch.allows(query, row)) {
        pending[count++] = row;
        if (count == pending.length) {
          compared += flush(query);
        }
      }
    }
    return compared + flush(query);
  }

  private int flush(int query) {
    int flushed = count;
    ruler.fetch(pending, flushed);
    for (int i = 0; i < flushed; i++) {
      batch.offer(query, pending[i], ruler.between(query, pending[i]));
    }
    count = 0;
    return flushed;
  }
}
