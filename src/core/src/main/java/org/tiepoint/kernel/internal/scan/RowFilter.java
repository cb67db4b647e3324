package org.tiepoint.kernel.internal.scan;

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

  /** Whether a refused row counts as absent, so that a graph may not even pass through it. */
  default boolean hidesRows() {
    return false;
  }
}
