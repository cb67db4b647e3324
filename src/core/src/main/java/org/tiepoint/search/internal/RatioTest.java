package org.tiepoint.search.internal;

import org.tiepoint.data.internal.Ranked;

/** Lowe's test (2004): a match stands if it is clearly nearer than its nearest rival. */
public record RatioTest(float ratio) {
  /**
   * How far below zero rounding can take one minus the inner product of unit rows. Rows that were
   * stored with eight bits of precision, as in bfloat16, are off by half of this at most.
   */
  public static final float ROUNDING = 1f / 64;

  /** What a caller who names no test is taken to apply. */
  public static final RatioTest USUAL = new RatioTest(0.8f);

  public boolean passes(float best, float rival) {
    return (best < 0 && best >= -ROUNDING ? 0 : best) < ratio * rival;
  }

  /** Tests a query's two nearest rows, which must be sorted. A row with no rival passes. */
  public boolean passes(Collector found, int query) {
    return found.count(query) == 1
        || (found.count(query) > 1
            && passes(Ranked.value(found.get(query, 0)), Ranked.value(found.get(query, 1))));
  }
}
