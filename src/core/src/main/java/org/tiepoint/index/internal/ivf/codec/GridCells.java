package org.tiepoint.index.internal.ivf.codec;

import java.util.function.IntFunction;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Projection;

/** Cells that hold each row as its projection. */
public record GridCells(Shortlist shortlist, int[][] members, PointTable[] tables)
    implements Cells {

  public static Cells of(
      Shortlist shortlist, int[][] members, IntFunction<CellPoints> points, Workers workers) {
    PointTable[] tables = new PointTable[members.length];
    workers.ranges(
        tables.length,
        16,
        64,
        new Workers.Range() {
          @Override
          public void run(int from, int to) {
            for (int cell = from; cell < to; cell++) {
              CellPoints own = points.apply(cell);
              tables[cell] = PointTable.of(own.points(), own.positions());
            }
          }
        });
    return new GridCells(shortlist, members, tables);
  }

  public static Cells read(Input in, Shortlist shortlist, int[][] members) {
    PointTable[] tables = new PointTable[members.length];
    for (int cell = 0; cell < tables.length; cell++) {
      tables[cell] = PointTable.read(in, members[cell].length, shortlist.projection().components());
    }
    return new GridCells(shortlist, members, tables);
  }

  @Override
  public void write(Output out) {
    for (PointTable table : tables) {
      table.write(out);
    }
  }

  @Override
  public int[] rows(int cell) {
    return members[cell];
  }

  @Override
  public CellScan scan(Visitors visitors) {
    return new GridScan(shortlist, Projection.ROUNDING_VARIANCE, members, visitors) {
      @Override
      PointTable table(int cell) {
        return tables[cell];
      }
    };
  }
}
