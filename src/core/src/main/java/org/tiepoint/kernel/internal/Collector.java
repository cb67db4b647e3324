package org.tiepoint.kernel.internal;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Ranked;

/**
 * Keeps the best rows for each query of a batch, by reported distance and then by row number.
 * Threads may share a collector as long as each query belongs to one of them.
 */
public abstract sealed class Collector {
  private final float[] bounds;
  final Metric metric;
  final int[] counts;

  private Collector(Metric metric, int queries, float bound) {
    this.metric = metric;
    this.bounds = new float[queries];
    this.counts = new int[queries];
    Arrays.fill(bounds, bound);
  }

  public static Collector nearest(Metric metric, int queries, int k) {
    if ((long) queries * k > Limits.maxResults()) {
      throw Limits.tooManyResults("k = " + k + " for " + queries + " queries");
    }
    return new Nearest(metric, queries, k);
  }

  public static Collector within(Metric metric, int queries, float radius) {
    return new Within(metric, queries, radius);
  }

  public static float reported(Metric metric, float raw) {
    if (metric == Metric.L2) {
      return (float) Math.sqrt(raw);
    }
    return metric == Metric.COSINE || metric == Metric.HAMMING2 ? raw / 2 : raw;
  }

  /** No raw distance above this is reported as {@code distance} or less. */
  public static float rawBound(Metric metric, float distance) {
    if (metric == Metric.L2) {
      return Math.min(Float.MAX_VALUE, distance * distance * 1.000001f + Float.MIN_VALUE);
    }
    boolean halved = metric == Metric.COSINE || metric == Metric.HAMMING2;
    return Math.min(Float.MAX_VALUE, halved ? distance * 2 + Float.MIN_VALUE : distance);
  }

  /** The largest raw distance that could still be kept. */
  public final float bound(int query) {
    return bounds[query];
  }

  /** Whether a search for two neighbours holds two that would fail the usual ratio tests. */
  public boolean isAmbiguous(int query) {
    return false;
  }

  /**
   * The raw distance to search out to, where what matters is the outcome of a ratio test. Only a
   * search for two neighbours has one that differs from the bound.
   */
  public float focus(int query) {
    return bounds[query];
  }

  /** Whether a search may stop: false while fewer than k rows are held. */
  public abstract boolean isSatisfied(int query);

  /** The k of a nearest-neighbour search; for a radius search, the rows found so far. */
  public abstract int wanted(int query);

  public abstract boolean isRadius();

  /** Each row may be offered once per query. Distances that overflowed are left out. */
  public final void offer(int query, int row, float raw) {
    if (raw <= bounds[query] && raw >= -Float.MAX_VALUE) {
      keep(query, Ranked.pack(reported(metric, raw), row));
    }
  }

  abstract void keep(int query, long ranked);

  final void tighten(int query, long worst) {
    bounds[query] = rawBound(metric, Ranked.value(worst));
  }

  public final int queries() {
    return counts.length;
  }

  public final int count(int query) {
    return counts[query];
  }

  /** Puts the rows of every query in order. Nothing may be offered afterwards. */
  public abstract Collector sorted();

  /** A {@link Ranked} distance and row. Ranks are in no order until {@link #sorted}. */
  public abstract long get(int query, int rank);

  /** A binary heap per query, worst on top, all in one array. */
  private static final class Nearest extends Collector {
    /** A best row beyond this share of the second's distance fails the usual ratio tests. */
    private static final float AMBIGUOUS = 0.85f;

    /** A distinct match is undone by one missed rival, so it is searched this far beyond itself. */
    private static final float OUTWARD = 2f;

    private final int k;
    private final long[] heaps;

    Nearest(Metric metric, int queries, int k) {
      super(metric, queries, Float.MAX_VALUE);
      this.k = k;
      this.heaps = new long[queries * k];
    }

    @Override
    void keep(int query, long ranked) {
      int top = query * k;
      int at;
      if (counts[query] < k) {
        for (at = counts[query]++;
            at > 0 && heaps[top + (at - 1) / 2] < ranked;
            at = (at - 1) / 2) {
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
    public boolean isAmbiguous(int query) {
      return k == 2
          && counts[query] == 2
          && Ranked.value(heaps[2 * query + 1]) > AMBIGUOUS * Ranked.value(heaps[2 * query]);
    }

    @Override
    public float focus(int query) {
      if (k != 2 || counts[query] < 2) {
        return bound(query);
      }
      float margin = isAmbiguous(query) ? 1 : OUTWARD;
      if (metric == Metric.HAMMING || metric == Metric.HAMMING2) {
        // A bit count acts as a squared distance, so the same safety takes a larger factor.
        margin *= isAmbiguous(query) ? 1.15f : 1.5f;
      } else if (metric != Metric.L2) {
        margin *= margin;
      }
      return rawBound(metric, Ranked.value(heaps[2 * query + 1]) * margin);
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

  private static final class Within extends Collector {
    private final float radius;
    private final long[][] lists;
    private final AtomicLong capacity = new AtomicLong();

    Within(Metric metric, int queries, float radius) {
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
        lists[query] = Arrays.copyOf(lists[query], count + more);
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
}
