package org.tiepoint.search.internal;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Ranked;

/** Collects every row within a radius. */
final class RowsWithin extends Collector {
  private final float radius;
  private final long[][] lists;
  private final AtomicLong capacity = new AtomicLong();

  RowsWithin(Metric metric, int queries, float radius) {
    super(metric, queries, rawBound(metric, radius));
    this.radius = radius;
    this.lists = new long[queries][];
    Arrays.fill(lists, new long[0]);
  }

  @Override
  void keep(int query, long ranked) {
    if (Ranked.value(ranked) > radius) {
      return;
    }
    int count = counts[query];
    if (count == lists[query].length) {
      int more = 4 + count / 2;
      if (capacity.addAndGet(more) > Limits.maxResults()) {
        throw Limits.tooManyResults("radius " + radius + " for " + counts.length + " queries");
      }
      lists[query] = LongArrays.ensureCapacity(lists[query], count + more);
    }
    lists[query][counts[query]++] = ranked;
  }

  @Override
  public boolean isSatisfied(int query) {
    return true;
  }

  @Override
  public int wanted(int query) {
    return counts[query];
  }

  @Override
  public boolean isRadius() {
    return true;
  }

  @Override
  public Collector sorted() {
    for (int query = 0; query < counts.length; query++) {
      Arrays.sort(lists[query], 0, counts[query]);
    }
    return this;
  }

  @Override
  public long get(int query, int rank) {
    return lists[query][rank];
  }
}
