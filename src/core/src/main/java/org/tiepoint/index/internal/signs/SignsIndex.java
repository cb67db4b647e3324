package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Index;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.SignEncoder;
import org.tiepoint.kernel.internal.scan.Batch;

/**
 * Sifts the rows by their signs, and measures what is left. The sieves are not fitted to the data,
 * so no data can make them miss more often. Data can only make them rule out too little, and a
 * query that has cost about as much as a scan is finished by one.
 */
record SignsIndex(
    MetricSpace space, IndexSpec spec, SignEncoder.Rotation rotation, SignCell[] cells)
    implements Index {
  private static final int MOST_CELL_ROWS = 24_576;

  static Index build(Build build) {
    MetricSpace space = build.space();
    SignEncoder.Rotation rotation = SignEncoder.Rotation.draw(space, build.random());
    int[] rows = space.usable();
    SignCell[] cells =
        new SignCell[space.isEuclidean() ? (rows.length - 1) / MOST_CELL_ROWS + 1 : 0];
    SignsIndex index = new SignsIndex(space, build.spec(), rotation, cells);
    if (cells.length == 1) {
      index.encode(0, rows); // Spares a new JVM its first lambda.
    } else {
      build.workers().each(cells.length, cell -> index.encode(cell, rows));
    }
    return index;
  }

  private void encode(int cell, int[] rows) {
    int from = (int) ((long) rows.length * cell / cells.length);
    int to = (int) ((long) rows.length * (cell + 1) / cells.length);
    cells[cell] =
        new SignCell(space, SignCodes.encode(space, Arrays.copyOfRange(rows, from, to), rotation));
  }

  static Index read(Input in, MetricSpace space, IndexSpec spec) {
    SignEncoder.Rotation rotation = SignEncoder.Rotation.read(in, space);
    SignCell[] cells = new SignCell[in.readCount(Integer.BYTES)];
    for (int i = 0; i < cells.length; i++) {
      SignCodes codes = SignCodes.read(in, space);
      Input.check(codes.rows() > 0, "cell");
      cells[i] = new SignCell(space, codes);
    }
    return new SignsIndex(space, spec, rotation, cells);
  }

  @Override
  public void write(Output out) {
    rotation.write(out);
    out.writeInt(cells.length);
    for (SignCell cell : cells) {
      cell.codes.write(out);
    }
  }

  @Override
  public void search(Batch batch, double margin) {
    if (cells.length == 0) {
      batch.giveUpAll();
    } else {
      new SignBatch(this, batch, (float) margin).search();
    }
  }
}
