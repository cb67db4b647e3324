package org.tiepoint.index.internal.ivf.codec;

import org.tiepoint.data.internal.io.Output;

/** The rows of an inverted file, in the form in which its cells hold them. Immutable. */
public interface Cells {
  /** The row numbers of a cell. */
  int[] rows(int cell);

  /** Starts a scan for one thread's share of a batch. */
  CellScan scan(Visitors visitors);

  /** The share of all rows beyond which visiting their cells costs more than exact search. */
  default float shareWorthVisiting() {
    return 1;
  }

  void write(Output out);

  /** What is held beside that which is written. */
  default long unstoredBytes() {
    return 0;
  }
}
