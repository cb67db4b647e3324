package org.tiepoint.index.internal.signs;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.ivf.Probing;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;

/**
 * An inverted file whose rows are sifted by their signs about the centre of their cell, as in
 * RaBitQ (Gao and Long, 2024).
 */
record IvfSignsIndex(MetricSpace space, IndexSpec spec, Partition partition, SiftedCells cells)
    implements Index {
  /** A visit to a cell costs about as much as sifting so many rows. */
  private static final int LEAST_ROWS = 256;

  private static final int LEAST_BIT_ROWS = 64;

  /** The rows of a large set lie close, so more ratio tests hang on a second neighbour. */
  private static final float MARGIN_FOR_RIVALS = 1.025f;

  static Index build(Build build) {
    MetricSpace space = build.space();
    SplittableRandom random = build.random();
    Partition.Fitted fitted = Partition.fit(space, cellCount(build), random, build.workers());
    SiftedCells cells =
        space.isBinary()
            ? BitCells.of(space, fitted.partition(), fitted.members())
            : NumberCells.of(space, fitted.partition(), fitted.members(), random, build.workers());
    return new IvfSignsIndex(space, build.spec(), fitted.partition(), cells);
  }

  private static int cellCount(Build build) {
    int rows = build.space().usableCount();
    if (IvfSignsFamily.CELLS.isSet(build.spec())) {
      return Math.min(rows, IvfSignsFamily.CELLS.intOf(build.spec()));
    }
    double count =
        build.space().isBinary()
            ? Math.min(3 * Math.sqrt(rows), (double) rows / LEAST_BIT_ROWS)
            : Math.min(1.5 * Math.sqrt(rows), (double) rows / LEAST_ROWS);
    return (int) Math.max(1, Math.min(IvfSignsFamily.CELLS.max(), count));
  }

  static Index read(Input in, MetricSpace space, IndexSpec spec) {
    Partition partition = Partition.read(in, space);
    SiftedCells cells =
        space.isBinary()
            ? BitCells.read(in, space, partition)
            : NumberCells.read(in, space, partition);
    return new IvfSignsIndex(space, spec, partition, cells);
  }

  @Override
  public void write(Output out) {
    partition.write(out);
    cells.write(out);
  }

  @Override
  public long sizeInBytes() {
    return Index.super.sizeInBytes() + cells.unstoredBytes();
  }

  @Override
  public void search(Batch batch, double reach) {
    if (!space.isEuclidean()) {
      batch.giveUpAll();
      return;
    }
    // Recall hangs far more steeply on the sieves than on the cells, so they follow at a distance.
    float margin = (float) Math.sqrt(Math.sqrt(reach));
    Care care = new Care(batch, batch.pruning() == null ? margin : MARGIN_FOR_RIVALS * margin);
    Probing.inParts(
        batch,
        partition.centres(),
        queries ->
            new Probing(
                    batch,
                    queries,
                    partition.score(batch.queries(), queries),
                    partition.cells(),
                    cells.scan(batch, queries, care))
                .run(1, (float) reach));
  }
}
