package org.tiepoint.kernel.internal.collect;

import java.util.Arrays;
import org.tiepoint.data.internal.Ranked;

/**
 * Steers an approximate search for two rows by the ratio test that they are for. Most queries fail
 * that test, and only a much nearer row can change that. One that passes is undone by a single
 * missed rival. All distances returned are raw.
 */
public final class RatioPruning {

  private final Collector two;
  private final float ratio;
  private final RatioTest test;
  private final boolean dropsFailing;

  /** For each query, the least distance that it sought while it was failing. */
  private final float[] leastSought;

  private RatioPruning(Collector two, RatioTest test, boolean dropsFailing) {
    this.two = two;
    this.ratio = Math.min(1, test.ratio());
    this.test = test;
    this.dropsFailing = dropsFailing;
    this.leastSought = new float[dropsFailing ? two.queries() : 0];
    Arrays.fill(leastSought, Float.POSITIVE_INFINITY);
  }

  /** For a caller who drops every query that fails. Its two rows may be far from its nearest. */
  public static RatioPruning known(Collector two, RatioTest test) {
    return new RatioPruning(two, test, true);
  }

  /** For a caller who gets the rows of every query, and will likely test them at some ratio. */
  public static RatioPruning likely(Collector two) {
    return new RatioPruning(two, RatioTest.USUAL, false);
  }

  public boolean dropsFailing() {
    return dropsFailing;
  }

  private float distance(int query, int rank) {
    return Ranked.value(two.get(query, rank));
  }

  /** By the rows found so far. */
  public boolean fails(int query) {
    return two.isSatisfied(query) && !test.passes(distance(query, 0), distance(query, 1));
  }

  /** Of the two rows found so far; 1 if there are not two, or both are at no distance. */
  public float ratioSoFar(int query) {
    return two.isSatisfied(query) && distance(query, 1) > 0
        ? distance(query, 0) / distance(query, 1)
        : 1;
  }

  /** Only a row within this distance can be the nearest. */
  public float nearestWithin(int query) {
    return two.isSatisfied(query)
        ? Collector.rawBound(two.metric, distance(query, 0))
        : two.bound(query);
  }

  /** Only a row within this distance can make a failing query pass. */
  private float matchWithin(int query) {
    return Collector.rawBound(two.metric, distance(query, 0) * ratio);
  }

  /** Any other row within this distance makes a passing query fail. */
  private float rivalWithin(int query) {
    return Collector.rawBound(two.metric, distance(query, 0) / ratio);
  }

  /** No row beyond this distance can change what the caller keeps. */
  public float sought(int query) {
    if (!dropsFailing || !two.isSatisfied(query)) {
      return two.bound(query);
    } else if (!fails(query)) {
      return rivalWithin(query);
    }
    leastSought[query] = matchWithin(query);
    return leastSought[query];
  }

  /** The queries to search again: they came to pass late, and may have skipped a rival. */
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
}
