package org.tiepoint.search.internal;

import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Limits;

/**
 * What a caller wants of a search. The planner picks an index by it, and {@link Steering} turns it
 * into how far each query looks.
 *
 * @param k the rows that each query keeps, or 0 within a radius
 * @param ratio of the test that the caller has named, or else 1
 */
public record Goal(Kind kind, int k, float ratio, float radius) {
  enum Kind {
    NEAREST,
    TWO_FOR_ANY_RATIO,
    PASSING,
    STANDING_OUT,
    WITHIN
  }

  /** The two nearest rows, for a caller who will likely test them at a ratio of its own. */
  public static final Goal TWO_FOR_ANY_RATIO = new Goal(Kind.TWO_FOR_ANY_RATIO, 2, 1, 0);

  /** The k nearest rows, which all matter alike. */
  public static Goal nearest(int k) {
    return new Goal(Kind.NEAREST, k, 1, 0);
  }

  /** The two nearest rows of each query that passes the test, and any two rows of the others. */
  public static Goal passing(RatioTest test) {
    return new Goal(Kind.PASSING, 2, test.ratio(), 0);
  }

  /**
   * The k nearest rows, for a caller who needs only those that pass the test against the last. An
   * approximate search may leave rows a little farther off in the places of the others.
   */
  public static Goal standingOut(int k, RatioTest test) {
    return new Goal(Kind.STANDING_OUT, k, test.ratio(), 0);
  }

  public static Goal within(float radius) {
    return new Goal(Kind.WITHIN, 0, 1, radius);
  }

  /** The same goal among only so many rows, which may be fewer than k. */
  public Goal among(int rows) {
    return k <= rows ? this : nearest(Math.max(1, rows));
  }

  public Collector collector(Metric metric, int queries) {
    if (kind == Kind.WITHIN) {
      return new RowsWithin(metric, queries, radius);
    } else if ((long) queries * k > Limits.maxResults()) {
      throw Limits.tooManyResults("k = " + k + " for " + queries + " queries");
    }
    return k == 2 ? new TwoNearest(metric, queries) : new NearestRows(metric, queries, k);
  }
}
