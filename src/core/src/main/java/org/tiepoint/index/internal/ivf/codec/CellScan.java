package org.tiepoint.index.internal.ivf.codec;

/** One thread's search of {@link Cells}. It gives up a query that has cost too much. */
public interface CellScan {
  /** Searches a cell for the first {@code count} of these positions among the visitors. */
  void scan(int cell, int[] positions, int count);

  /** The same for queries whose nearest cell this is, and which have seen no other yet. */
  default void scanFirst(int cell, int[] positions, int count) {
    scan(cell, positions, count);
  }
}
