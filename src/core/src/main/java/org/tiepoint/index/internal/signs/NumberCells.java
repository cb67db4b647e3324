package org.tiepoint.index.internal.signs;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.ivf.CellScan;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.RotatedCentres;
import org.tiepoint.kernel.internal.quantize.SignEncoder;
import org.tiepoint.kernel.internal.scan.Batch;

/** Cells of floats or bytes. */
record NumberCells(
    MetricSpace space,
    Partition partition,
    SignEncoder.Rotation rotation,
    SortedCell[] cells,
    RotatedCentres centres)
    implements SiftedCells {
  private NumberCells(
      MetricSpace space, Partition partition, SignEncoder.Rotation rotation, SortedCell[] cells) {
    this(space, partition, rotation, cells, centres(space, rotation, cells));
  }

  private static RotatedCentres centres(
      MetricSpace space, SignEncoder.Rotation rotation, SortedCell[] cells) {
    SignEncoder.Centre[] centres = new SignEncoder.Centre[cells.length];
    float[] radii = new float[cells.length];
    for (int cell = 0; cell < cells.length; cell++) {
      centres[cell] = cells[cell].centre;
      radii[cell] = cells[cell].medianLength();
    }
    return new RotatedCentres(space, rotation, centres, radii);
  }

  static NumberCells of(
      MetricSpace space,
      Partition partition,
      int[][] members,
      SplittableRandom random,
      Workers workers) {
    SignEncoder.Rotation rotation = SignEncoder.Rotation.draw(space, random);
    SortedCell[] cells = new SortedCell[members.length];
    workers.each(
        cells.length,
        cell -> cells[cell] = new SortedCell(SignCodes.encode(space, members[cell], rotation)));
    return new NumberCells(space, partition, rotation, cells);
  }

  static NumberCells read(Input in, MetricSpace space, Partition partition) {
    SignEncoder.Rotation rotation = SignEncoder.Rotation.read(in, space);
    SortedCell[] cells = new SortedCell[partition.cells()];
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] = new SortedCell(SignCodes.read(in, space));
    }
    return new NumberCells(space, partition, rotation, cells);
  }

  @Override
  public void write(Output out) {
    rotation.write(out);
    for (SortedCell cell : cells) {
      cell.codes().write(out);
    }
  }

  @Override
  public long unstoredBytes() {
    return (long) cells.length * (space.dimensions() + SignEncoder.BITS);
  }

  @Override
  public CellScan scan(Batch batch, int[] queries, Care care) {
    return new NumberScan(this, batch, queries, care);
  }
}
