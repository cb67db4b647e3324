package org.tiepoint.search.internal;

/** Decides during a search which rows a query may match. Called from several threads. */
public interface RowFilter {
  boolean allows(int query, int row);

  /** Moves the allowed ones of {@code rows[from..to)} to its front, and returns where they end. */
  default int keepAllowed(int query, int[] rows, int from, int to) {
    int end = from;
    for (int i = from; i < to; i++) {
      if (allows(query, rows[i])) {
        rows[end++] = rows[i];
      }
    }
    return end;
  }

  /** Writes all allowed ones of so many rows, and returns their number. */
  default int listAllowed(int query, int rows, int[] into) {
    for (int row = 0; row < rows; row++) {
      into[row] = row;
    }
    return keepAllowed(query, into, 0, rows);
  }

  /** Whether a refused row counts as absent, so that a graph may not even pass through it. */
  default boolean hidesRows() {
    return false;
  }
}
