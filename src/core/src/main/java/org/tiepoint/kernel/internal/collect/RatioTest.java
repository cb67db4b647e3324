package org.tiepoint.kernel.internal.collect;

import org.tiepoint.data.internal.Ranked;

/** Lowe's test (2004): a match stands if it is clearly nearer than its nearest rival. */
public record RatioTest(float ratio) {
  public boolean passes(float best, float rival) {
    return best < ratio * rival;
  }

  /** Of a query's two nearest rows, once sorted. A row with no rival passes. */
  public boolean passes(Collector found, int query) {
    return found.count(query) == 1
        || (found.count(query) > 1
            && passes(Ranked.value(found.get(query, 0)), Ranked.value(found.get(query, 1))));
  }
}
