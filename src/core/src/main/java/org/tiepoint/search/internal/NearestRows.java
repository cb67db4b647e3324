package org.tiepoint.search.internal;

import java.util.Arrays;
import org.tiepoint.data.Metric;

/** Collects the k nearest rows: a binary heap per query, worst on top, all in one array. */
final class NearestRows extends Collector {
  private final int k;
  private final long[] heaps;

  NearestRows(Metric metric, int queries, int k) {
    super(metric, queries, Float.MAX_VALUE);
    this.k = k;
    this.heaps = new long[queries * k];
  }

  @Override
  void keep(int query, long ranked) {
    int top = query * k;
    int at;
    if (counts[query] < k) {
      for (at = counts[query]++; at > 0 && heaps[top + (at - 1) / 2] < ranked; at = (at - 1) / 2) {
        heaps[top + at] = heaps[top + (at - 1) / 2];
      }
    } else if (ranked < heaps[top]) {
      at = 0;
      for (int child = 1; child < k; child = 2 * at + 1) {
        if (child + 1 < k && heaps[top + child + 1] > heaps[top + child]) {
          child++;
        }
        if (heaps[top + child] < ranked) {
          break;
        }
        heaps[top + at] = heaps[top + child];
        at = child;
      }
    } else {
      return;
    }
    heaps[top + at] = ranked;
    if (counts[query] == k) {
      tighten(query, heaps[top]);
    }
  }

  @Override
  public boolean isSatisfied(int query) {
    return counts[query] == k;
  }

  @Override
  public int wanted(int query) {
    return k;
  }

  @Override
  public boolean isRadius() {
    return false;
  }

  @Override
  public Collector sorted() {
    for (int query = 0; query < counts.length; query++) {
      Arrays.sort(heaps, query * k, query * k + counts[query]);
    }
    return this;
  }

  @Override
  public long get(int query, int rank) {
    return heaps[query * k + rank];
  }
}
