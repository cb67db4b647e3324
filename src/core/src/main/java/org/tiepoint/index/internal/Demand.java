package org.tiepoint.index.internal;

/**
 * What the queries of an index will ask for.
 *
 * @param k the neighbours of each
 * @param ratio of a test whose failing queries are dropped, or else 1
 */
public record Demand(int k, float ratio) {
  /** Where nothing is known. */
  public static final Demand USUAL = nearest(2);

  public static Demand nearest(int k) {
    return new Demand(k, 1);
  }
}
