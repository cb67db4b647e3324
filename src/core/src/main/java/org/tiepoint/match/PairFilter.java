package org.tiepoint.match;

/** Says which pairs may match, as a mask does. It acts during the search, on several threads. */
@FunctionalInterface
public interface PairFilter {
  /** Whether this query may match this row of this image. The image is 0 in the pair forms. */
  boolean allows(int query, int image, int row);
}
