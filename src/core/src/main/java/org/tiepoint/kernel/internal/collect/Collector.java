package org.tiepoint.kernel.internal.collect;

import java.util.Arrays;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Ranked;

/**
 * Keeps the best rows for each query of a batch, by reported distance and then by row number.
 * Threads may share a collector as long as each query belongs to one of them.
 */
public abstract sealed class Collector permits NearestRows, TwoNearest, RowsWithin {
  /** A shortlist looks this much beyond a row that must not be missed. */
  static final float CARE = 1.08f;

  private final float[] bounds;
  final Metric metric;
  final int[] counts;

  Collector(Metric metric, int queries, float bound) {
    this.metric = metric;
    this.bounds = new float[queries];
    this.counts = new int[queries];
    Arrays.fill(bounds, bound);
  }

  public static Collector nearest(Metric metric, int queries, int k) {
    checkSize(queries, k);
    return new NearestRows(metric, queries, k);
  }

  /** The two nearest rows, sought most carefully where they decide a test of about this ratio. */
  public static Collector twoNearest(Metric metric, int queries, float likelyRatio) {
    checkSize(queries, 2);
    return new TwoNearest(metric, queries, likelyRatio, false);
  }

  private static void checkSize(int queries, int k) {
    if ((long) queries * k > Limits.maxResults()) {
      throw Limits.tooManyResults("k = " + k + " for " + queries + " queries");
    }
  }

  /**
   * The two nearest rows, for a caller who drops every query that fails this ratio test. The rows
   * of such a query may be far from its nearest. See also {@link #doubtful}.
   */
  public static Collector forRatioTest(Metric metric, int queries, float ratio) {
    return new TwoNearest(metric, queries, ratio, true);
  }

  public static Collector within(Metric metric, int queries, float radius) {
    return new RowsWithin(metric, queries, radius);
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

  /** The raw distance by which an approximate search should pick the places to look in. */
  public float focus(int query) {
    return bounds[query];
  }

  /** The raw distance by which an approximate search should pick the rows to measure. */
  public float sought(int query) {
    return CARE * bounds[query];
  }

  /** The queries to search once more, as too little was {@link #sought} for them at first. */
  public int[] doubtful() {
    return new int[0];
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
}
