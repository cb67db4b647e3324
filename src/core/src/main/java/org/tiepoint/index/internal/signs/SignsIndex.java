package org.tiepoint.index.internal.signs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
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
 *
 * @param clusters null where every query sees every cell
 */
record SignsIndex(
    MetricSpace space,
    IndexSpec spec,
    SignEncoder.Rotation rotation,
    SignCell[] cells,
    @Nullable Clusters clusters)
    implements Index {
  private static final int MOST_CELL_ROWS = 24_576;

  /** With fewer rows to a cluster, a visit would be mostly the query's rotation. */
  private static final int CLUSTER_ROWS = 4096;

  private static final int MOST_CLUSTERS = (int) SignsFamily.CLUSTERS.max();

  /** An index for one call must see so many queries to repay its clusters. */
  private static final int QUERIES_FOR_CLUSTERS = 8192;

  static Index build(Build build) {
    MetricSpace space = build.space();
    SplittableRandom random = build.random();
    SignEncoder.Rotation rotation = SignEncoder.Rotation.draw(space, random);
    if (!space.isEuclidean()) {
      return new SignsIndex(space, build.spec(), rotation, new SignCell[0], null);
    }
    int count = clusterCount(build);
    Clusters clusters = null;
    int[][] members = {space.usable()};
    if (count > 1) {
      Clusters.Fitted fitted = Clusters.fit(space, count, random, build.workers());
      clusters = fitted.clusters();
      members = fitted.members();
    }
    return new SignsIndex(
        space, build.spec(), rotation, encode(members, rotation, build), clusters);
  }

  private static int clusterCount(Build build) {
    int rows = build.space().usableCount();
    MetricSpace queries = build.queries();
    if (SignsFamily.CLUSTERS.isSet(build.spec())) {
      return Math.min(rows, SignsFamily.CLUSTERS.intOf(build.spec()));
    } else if (rows <= 2 * MOST_CELL_ROWS
        || (queries != null && queries.usableCount() < QUERIES_FOR_CLUSTERS)) {
      return 1;
    }
    return Math.min(MOST_CLUSTERS, Math.min(rows / CLUSTER_ROWS, (int) Math.sqrt(rows) / 5));
  }

  /** A cluster that is too large for one cell is cut into several. */
  private static SignCell[] encode(int[][] members, SignEncoder.Rotation rotation, Build build) {
    if (members.length == 1 && members[0].length <= MOST_CELL_ROWS) {
      return new SignCell[] {SignCell.encode(build.space(), 0, members[0], rotation)};
    }
    record Part(int cluster, int from, int to) {}
    List<Part> parts = new ArrayList<>();
    for (int cluster = 0; cluster < members.length; cluster++) {
      long rows = members[cluster].length;
      long count = (rows + MOST_CELL_ROWS - 1) / MOST_CELL_ROWS;
      for (int i = 0; i < count; i++) {
        parts.add(new Part(cluster, (int) (rows * i / count), (int) (rows * (i + 1) / count)));
      }
    }
    SignCell[] cells = new SignCell[parts.size()];
    build
        .workers()
        .each(
            cells.length,
            i -> {
              Part part = parts.get(i);
              int[] rows = Arrays.copyOfRange(members[part.cluster], part.from, part.to);
              cells[i] = SignCell.encode(build.space(), part.cluster, rows, rotation);
            });
    return cells;
  }

  static Index read(Input in, MetricSpace space, IndexSpec spec) {
    SignEncoder.Rotation rotation = SignEncoder.Rotation.read(in, space);
    int count = in.readInt(1, MOST_CLUSTERS, "number of clusters");
    Clusters clusters = count > 1 ? Clusters.read(in, space, count) : null;
    SignCell[] cells = new SignCell[in.readCount(Integer.BYTES)];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = SignCell.read(in, space, count);
    }
    return new SignsIndex(space, spec, rotation, cells, clusters);
  }

  @Override
  public void write(Output out) {
    rotation.write(out);
    out.writeInt(clusters == null ? 1 : clusters.count());
    if (clusters != null) {
      clusters.write(out);
    }
    out.writeInt(cells.length);
    for (SignCell cell : cells) {
      cell.write(out);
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
