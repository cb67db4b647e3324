package org.tiepoint.index.internal.ivf;

/** What one thread's {@link Probing} does in the cells that it picks. */
public interface CellScan {
  /** Searches a cell for the first {@code count} of these positions among the thread's queries. */
  void scan(int cell, int[] positions, int count);

  /** By what the query has found so far, how much a needed centre may score above its nearest. */
  float gap(int query, int nearestCell);
}
