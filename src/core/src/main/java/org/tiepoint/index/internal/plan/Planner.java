package org.tiepoint.index.internal.plan;

import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.ivf.IvfFamily;
import org.tiepoint.index.internal.ivf.IvfIndex;
import org.tiepoint.index.internal.tree.split.SplitForest;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * Picks the index behind {@code default} from the sizes, the metric, the kernel set and a seeded
 * sample of the data. It never reads a clock, so that results repeat.
 */
final class Planner {
  /**
   * An index costs about the same per row to build as per query to search, and a scan costs queries
   * times rows. So an index pays once {@code q * n / (q + n)}, the "size" here, passes a threshold.
   */
  private static final int SIZE_FOR_CELLS = 700;

  private static final int SIZE_FOR_BIT_CELLS = 1200;
  private static final int SIZE_FOR_COMPONENTS = 900;

  /** Cells must spare at least this share of the rows, or the data has too little structure. */
  private static final double MOST_SCANNED = 0.55;

  /**
   * If true neighbours keep less of their distance than this, the components rule out too little.
   */
  private static final double LEAST_SHORTLIST = 0.75;

  private Planner() {}

  static BuiltIndex plan(Build build) {
    MetricSpace space = build.space();
    int rows = space.usableCount();
    MetricSpace queries = build.queries();
    // A reused index is taken to see at least as many queries as it has rows.
    double queryCount = queries == null ? rows : queries.usableCount();
    double size = queryCount * rows / (queryCount + rows);
    String work =
        queries == null ? rows + " rows" : queries.usableCount() + " queries on " + rows + " rows";
    if (!space.isEuclidean()) {
      return BuiltIndex.exact(
          build, "no index can bound its misses under the metric " + space.metric());
    } else if (size < (space.isBinary() ? SIZE_FOR_BIT_CELLS : SIZE_FOR_CELLS)) {
      return BuiltIndex.exact(build, work + " are scanned sooner than indexed");
    } else if (build.k() > rows / 50) {
      return BuiltIndex.exact(
          build,
          "k = " + build.k() + " is too large a share of " + rows + " rows for an index to help");
    } else if (!space.isBinary() && space.dimensions() <= SplitForest.FEW_DIMENSIONS) {
      return BuiltIndex.named(
          build.with(Families.like(build.spec(), "kd-forest(trees=1,checks=-1)")),
          "in " + space.dimensions() + " dimensions one k-d tree is exact, and the fastest");
    }
    return invertedFile(build, size, work);
  }

  private static BuiltIndex invertedFile(Build build, double size, String work) {
    IndexSpec spec =
        IvfFamily.CELL_SCALE.set(Families.like(build.spec(), "ivf(focus=true)"), cellScale(build));
    int components = size < SIZE_FOR_COMPONENTS ? 0 : components(build.space());
    IvfIndex index =
        IvfFamily.INSTANCE.build(
            build.with(components == 0 ? spec : IvfFamily.COMPONENTS.set(spec, components)));
    if (components > 0
        && index.scannedShare() <= MOST_SCANNED
        && IvfFamily.SHORTLIST.of(index.spec()) < LEAST_SHORTLIST) {
      index = IvfFamily.INSTANCE.build(build.with(spec));
    }
    String scanned =
        "sample queries needed " + Math.round(100 * index.scannedShare()) + "% of the rows";
    if (index.scannedShare() > MOST_SCANNED) {
      return BuiltIndex.exact(build, "the data has too little structure for an index: " + scanned);
    }
    // Scores above the true distances mean neighbours so close that rounding blurs them, as with
    // DAISY. Such data has rare clusters, which the sample misses, that need a far larger reach.
    double blur = Math.max(1, Math.min(2, IvfFamily.SHORTLIST.of(index.spec())));
    return new BuiltIndex(
            build.space(), index, index.spec(), work + " repay an index, and " + scanned)
        .withEffort(IvfFamily.REACH.of(index.spec()) * blur * blur);
  }

  /**
   * Bits are cheap to scan, which favours larger cells, and plain tiles want a hundred rows or
   * more. A reused index may get one query a call, and then waits on memory for every row that it
   * scans.
   */
  private static double cellScale(Build build) {
    boolean reused = build.queries() == null;
    if (build.space().isBinary()) {
      return reused ? 70 : 50;
    } else if (reused) {
      return 130;
    }
    return KernelSet.isVector() ? 70 : Math.min(70, Math.sqrt(build.space().usableCount()));
  }

  private static int components(MetricSpace space) {
    int dimensions = space.dimensions();
    if (space.isBinary() || dimensions < 64 || dimensions > 512) {
      return 0;
    }
    // Three in eight, rounded up to the 16 that a tile takes at a time.
    return (dimensions * 3 / 8 + 15) / 16 * 16;
  }
}
