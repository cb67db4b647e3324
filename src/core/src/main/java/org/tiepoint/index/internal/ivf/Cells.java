package org.tiepoint.index.internal.ivf;

import java.util.function.IntFunction;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.Build;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.Panel;

/** How an inverted file stores the rows of its cells. */
public interface Cells {
  /** Stores codes; {@code members} holds the positions in each cell. */
  interface Packer {
    Cells pack(Codes codes, int[][] members, Build build);
  }

  /** Gives the panel of a cell, valid until the next call. Belongs to one thread. */
  IntFunction<Panel> reader();

  void write(Output out);
}
