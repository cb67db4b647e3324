package org.tiepoint.search.internal;

import java.util.Arrays;
import org.tiepoint.data.Metric;

/** Collects the two nearest rows. A row may be offered more than once. */
final class TwoNearest extends Collector {
  private static final long NONE = Long.MAX_VALUE;

  private final long[] held;

  TwoNearest(Metric metric, int queries) {
    super(metric, queries, Float.MAX_VALUE);
    this.held = new long[2 * queries];
    Arrays.fill(held, NONE);
  }

  @Override
  void keep(int query, long ranked) {
    long best = held[2 * query];
    if (ranked == best || ranked >= held[2 * query + 1]) {
      return;
    }
    held[2 * query] = Math.min(best, ranked);
    held[2 * query + 1] = Math.max(best, ranked);
    counts[query] = best == NONE ? 1 : 2;
    if (best != NONE) {
      tighten(query, held[2 * query + 1]);
    }
  }

  @Override
  public void forget(int query, int from, int to) {}

  @Override
  public boolean isSatisfied(int query) {
    return counts[query] == 2;
  }

  @Override
  public int wanted(int query) {
    return 2;
  }

  @Override
  public boolean isRadius() {
    return false;
  }

  @Override
  public Collector sorted() {
    return this;
  }

  @Override
  public long get(int query, int rank) {
    return held[2 * query + rank];
  }
}
