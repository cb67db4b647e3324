package org.tiepoint.kernel.internal;

/** Decides during a search which rows a query may match. Called from several threads. */
public interface RowFilter {
  boolean allows(int query, int row);

  /** Whether a refused row counts as absent, so that a graph may not even pass through it. */
  default boolean hidesRows() {
    return false;
  }
}
