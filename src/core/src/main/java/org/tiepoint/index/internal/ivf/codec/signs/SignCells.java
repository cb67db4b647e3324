package org.tiepoint.index.internal.ivf.codec.signs;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.ivf.codec.CellScan;
import org.tiepoint.index.internal.ivf.codec.Cells;
import org.tiepoint.index.internal.ivf.codec.Visitors;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * Cells whose rows are sifted by their signs about the centre of their cell, as in RaBitQ (Gao and
 * Long, 2024). They take 40 bytes a row, however wide the rows are.
 */
public record SignCells(
    MetricSpace space, SignEncoder.Rotation rotation, SortedCell[] cells, RotatedCentres centres)
    implements Cells {
  private SignCells(MetricSpace space, SignEncoder.Rotation rotation, SortedCell[] cells) {
    this(space, rotation, cells, centres(space, rotation, cells));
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

  public static Cells of(
      MetricSpace space, int[][] members, SplittableRandom random, Workers workers) {

    SignEncoder.Rotation rotation = SignEncoder.Rotation.draw(space, random);
    SortedCell[] cells = new SortedCell[members.length];
    workers.each(
        cells.length, cell -> cells[cell] = SortedCell.encode(space, members[cell], rotation));
    return new SignCells(space, rotation, cells);
  }

  public static Cells read(Input in, MetricSpace space, int[][] members) {
    SignEncoder.Rotation rotation = SignEncoder.Rotation.read(in, space);
    SortedCell[] cells = new SortedCell[members.length];
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] = SortedCell.read(in, space, members[cell]);
    }
    return new SignCells(space, rotation, cells);
  }

  @Override
  public void write(Output out) {
    rotation.write(out);
    for (SortedCell cell : cells) {
      cell.write(out);
    }
  }

  @Override
  public long unstoredBytes() {
    return (long) cells.length * (space.dimensions() + SignEncoder.BITS);
  }

  @Override
  public int[] rows(int cell) {
    return cells[cell].rows;
  }

  @Override
  public CellScan scan(Visitors visitors) {
    return new SignScan(this, visitors);
  }
}
