package org.tiepoint.kernel.internal.collect;

import java.util.Arrays;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ranked;

/**
 * Collects the two nearest rows, and steers an approximate search by the ratio test that they are
 * for. Most queries fail that test, and only a much nearer row can change that. One that passes is
 * undone by a single missed rival. A row may be offered more than once.
 */
final class TwoNearest extends Collector {
  /** Where the test is not known, a query that fails at this ratio counts as failing. */
  private static final float LOOSE_RATIO = 0.85f;

  /** The focus, as a multiple of the raw distance that decides the test. */
  private static final float FOCUS_IF_FAILING = 1.5f;

  private static final float FOCUS_IF_PASSING = 2.5f;

  /** The second row of a failing query is returned, but hardly ever used. */
  private static final float LESS_CARE = 0.88f;

  private static final long NONE = Long.MAX_VALUE;

  private final long[] held;
  private final float ratio;
  private final boolean dropsFailing;

  /** For each query, the least raw distance that it sought while it was failing. */
  private final float[] leastSought;

  TwoNearest(Metric metric, int queries, float ratio, boolean dropsFailing) {
    super(metric, queries, Float.MAX_VALUE);
    this.ratio = Math.min(1, ratio);
    this.dropsFailing = dropsFailing;
    this.held = new long[2 * queries];
    this.leastSought = new float[dropsFailing ? queries : 0];
    Arrays.fill(held, NONE);
    Arrays.fill(leastSought, Float.POSITIVE_INFINITY);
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

  private float distance(int query, int rank) {
    return Ranked.value(get(query, rank));
  }

  private boolean fails(int query) {
    return distance(query, 0) > (dropsFailing ? ratio : LOOSE_RATIO) * distance(query, 1);
  }

  /** Only a row within this raw distance can make a failing query pass. */
  private float matchWithin(int query) {
    return rawBound(metric, distance(query, 0) * ratio);
  }

  /** Any other row within this raw distance makes a passing query fail. */
  private float rivalWithin(int query) {
    return rawBound(metric, distance(query, 0) / ratio);
  }

  @Override
  public float focus(int query) {
    if (!isSatisfied(query)) {
      return bound(query);
    }
    return fails(query)
        ? FOCUS_IF_FAILING * matchWithin(query)
        : FOCUS_IF_PASSING * rivalWithin(query);
  }

  @Override
  public float sought(int query) {
    if (!isSatisfied(query)) {
      return bound(query);
    } else if (!fails(query)) {
      return CARE * (dropsFailing ? rivalWithin(query) : bound(query));
    } else if (!dropsFailing) {
      return LESS_CARE * bound(query);
    }
    leastSought[query] = matchWithin(query);
    return leastSought[query];
  }

  /** Those that came to pass late, and may have a rival among the rows that they skipped. */
  @Override
  public int[] doubtful() {
    int[] queries = new int[leastSought.length];
    int count = 0;
    for (int query = 0; query < queries.length; query++) {
      if (leastSought[query] < rivalWithin(query) && !fails(query)) {
        queries[count++] = query;
      }
    }
    return Arrays.copyOf(queries, count);
  }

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
