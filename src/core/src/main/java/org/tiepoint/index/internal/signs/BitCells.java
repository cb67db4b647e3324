package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.ivf.CellScan;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.TileScan;
import org.tiepoint.kernel.internal.simd.Panel;

/** Cells of binary rows, which are their own signs. A tile counts them sooner than any sieve. */
record BitCells(MetricSpace space, Partition partition, int[][] members, Panel[] panels)
    implements SiftedCells {
  static BitCells of(MetricSpace space, Partition partition, int[][] members) {
    Panel[] panels = new Panel[members.length];
    Arrays.setAll(
        panels,
        cell -> Panel.of(partition.quantizer().encode(space, members[cell], Workers.SERIAL)));
    return new BitCells(space, partition, members, panels);
  }

  static BitCells read(Input in, MetricSpace space, Partition partition) {
    int[][] members = new int[partition.cells()][];
    for (int cell = 0; cell < members.length; cell++) {
      members[cell] = in.readIds(Input.ANY, space.rows().rows());
    }
    return of(space, partition, members);
  }

  @Override
  public void write(Output out) {
    for (int[] rows : members) {
      out.writeInts(rows);
    }
  }

  @Override
  public long unstoredBytes() {
    return (long) space.usableCount() * partition.quantizer().stride() * Integer.BYTES;
  }

  @Override
  public CellScan scan(Batch batch, int[] queries, Care care) {
    int largest = Arrays.stream(members).mapToInt(rows -> rows.length).max().orElse(0);
    TileScan tiles =
        new TileScan(
            space, partition.quantizer(), batch, queries, TileScan.Shortlist.PROVEN, largest);
    return new CellScan() {
      @Override
      public void scan(int cell, int[] positions, int count) {
        tiles.scan(panels[cell], members[cell], positions, count);
      }

      @Override
      public float gap(int query, int nearestCell) {
        return partition.gap(nearestCell, care.soughtAmongCells(query));
      }
    };
  }
}
