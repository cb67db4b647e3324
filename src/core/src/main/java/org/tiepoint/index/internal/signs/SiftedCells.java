package org.tiepoint.index.internal.signs;

import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.ivf.CellScan;
import org.tiepoint.kernel.internal.scan.Batch;

/** The cells of {@code ivf-signs}. */
sealed interface SiftedCells permits NumberCells, BitCells {
  /** For one thread, which has these queries. */
  CellScan scan(Batch batch, int[] queries, Care care);

  void write(Output out);

  /** What is held beside that which is written. */
  long unstoredBytes();
}
