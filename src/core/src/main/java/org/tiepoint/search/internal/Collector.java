package org.tiepoint.search.internal;

import java.util.Arrays;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ranked;

/**
 * Keeps the best rows for each query of a batch, by reported distance and then by row number.
 * Threads may share a collector as long as each query belongs to one of them.
 */
public abstract sealed class Collector permits NearestRows, TwoNearest, RowsWithin {

  private final float[] bounds;
  final Metric metric;
  final int[] counts;

  Collector(Metric metric, int queries, float bound) {
    this.metric = metric;
    this.bounds = new float[queries];
    this.counts = new int[queries];
    Arrays.fill(bounds, bound);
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

  /** Lets the rows {@code from..to} be offered again. The bound stays, as they will be. */
  public void forget(int query, int from, int to) {
    long[] held = new long[counts[query]];
    for (int rank = 0; rank < held.length; rank++) {
      held[rank] = get(query, rank);
    }
    counts[query] = 0;
    for (long ranked : held) {
      if (Ranked.id(ranked) < from || Ranked.id(ranked) >= to) {
        keep(query, ranked);
      }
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
}
