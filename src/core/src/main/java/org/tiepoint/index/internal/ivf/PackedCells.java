package org.tiepoint.index.internal.ivf;

import java.util.function.IntFunction;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.Build;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.Panel;

/** Cells kept as panels, ready for a tile. */
final class PackedCells implements Cells {
  private final Panel[] panels;

  PackedCells(Codes codes, int[][] members, Build build) {
    panels = new Panel[members.length];
    build.workers().each(panels.length, cell -> panels[cell] = Panel.of(codes, members[cell]));
  }

  private PackedCells(Panel[] panels) {
    this.panels = panels;
  }

  /** The same cells from the rows themselves, which needs no room for all their codes. */
  static Cells encode(Quantizer quantizer, int[][] rows, Build build) {
    Panel[] panels = new Panel[rows.length];
    build
        .workers()
        .each(
            panels.length,
            cell ->
                panels[cell] =
                    Panel.of(quantizer.encode(build.space(), rows[cell], Workers.SERIAL)));
    return new PackedCells(panels);
  }

  static Cells read(Input in, int[][] members, int stride) {
    Panel[] panels = new Panel[members.length];
    for (int cell = 0; cell < panels.length; cell++) {
      panels[cell] = Panel.read(in, members[cell].length, stride);
    }
    return new PackedCells(panels);
  }

  @Override
  public IntFunction<Panel> reader() {
    return cell -> panels[cell];
  }

  @Override
  public void write(Output out) {
    for (Panel panel : panels) {
      panel.write(out);
    }
  }
}
