package org.tiepoint.collection.internal;

import org.jspecify.annotations.Nullable;
import org.tiepoint.match.PairFilter;

/** A filter held as one bit a pair, so that a search can list a query's rows instead of asking. */
public final class PairMask implements PairFilter {
  private static final long[] NONE = {};

  private final long[] @Nullable [][] bits;

  /** Takes ownership of the bit sets, by image and then by query. A null image allows all. */
  public PairMask(long[] @Nullable [][] bits) {
    this.bits = bits;
  }

  /**
   * The rows of the image that the query may match, or null for all: row r is bit {@code r % 64} of
   * word {@code r / 64}. The array must not be changed.
   *
   * <p>If another thread changed the collection after the mask was made, the set may be shorter or
   * longer than the image. Rows past its end are not allowed.
   */
  public long @Nullable [] allowedRows(int query, int image) {
    if (image >= bits.length) {
      return NONE;
    }
    long[][] byQuery = bits[image];
    return byQuery == null ? null : byQuery[query];
  }

  @Override
  public boolean allows(int query, int image, int row) {
    long[] rows = allowedRows(query, image);
    return rows == null || (row >>> 6 < rows.length && (rows[row >>> 6] >>> row & 1) != 0);
  }
}
