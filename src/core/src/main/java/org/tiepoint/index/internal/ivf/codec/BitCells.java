package org.tiepoint.index.internal.ivf.codec;

import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Panel;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.scan.TileScan;

/** Cells of binary rows, as they are. Counting bits is exact, and sooner than any estimate. */
public final class BitCells implements Cells {
  /** A row costs a little more in a cell than in one long scan. */
  private static final float SHARE_WORTH_VISITING = 0.85f;

  private final MetricSpace space;
  private final int[][] members;
  private final Quantizer quantizer;

  /** Each cell's rows as a panel, if the kernels count bits in vectors. */
  private final Panel[] panels;

  /** Each cell's rows side by side, if there are no panels. */
  private final MetricSpace[] copies;

  public BitCells(MetricSpace space, int[][] members) {
    this.space = space;
    this.members = members;
    this.quantizer = Quantizer.of(space);
    this.panels = new Panel[KernelSet.CHOSEN.countsBitsFast() ? members.length : 0];
    this.copies = new MetricSpace[members.length - panels.length];
    for (int cell = 0; cell < members.length; cell++) {
      if (panels.length > 0) {
        panels[cell] = Panel.of(quantizer.encode(space, members[cell]));
      } else {
        copies[cell] = space.select(members[cell]);
      }
    }
  }

  @Override
  public int[] rows(int cell) {
    return members[cell];
  }

  @Override
  public float shareWorthVisiting() {
    return SHARE_WORTH_VISITING;
  }

  @Override
  public void write(Output out) {}

  @Override
  public long unstoredBytes() {
    return space.rows().sizeInBytes();
  }

  @Override
  public CellScan scan(Visitors visitors) {
    if (panels.length == 0) {
      return new CellScan() {
        @Override
        public void scan(int cell, int[] positions, int count) {
          scanCopy(visitors, cell, positions, count);
        }
      };
    }
    int largest = 0;
    for (int[] rows : members) {
      largest = Math.max(largest, rows.length);
    }
    TileScan tiles = new TileScan(space, quantizer, visitors.batch(), visitors.queries(), largest);
    return new CellScan() {
      @Override
      public void scan(int cell, int[] positions, int count) {
        tiles.scan(panels[cell], members[cell], positions, count);
      }
    };
  }

  private void scanCopy(Visitors visitors, int cell, int[] positions, int count) {
    Batch batch = visitors.batch();
    DistanceComputer computer = new DistanceComputer(batch.queries(), copies[cell]);
    int[] rows = members[cell];
    for (int i = 0; i < count; i++) {
      int query = visitors.queries()[positions[i]];
      for (int at = 0;
          (at = computer.skipBeyond(query, at, rows.length, batch.collector().bound(query)))
              < rows.length;
          at++) {
        if (batch.allows(query, rows[at])) {
          batch.offer(query, rows[at], computer.between(query, at));
        }
      }
    }
  }
}
