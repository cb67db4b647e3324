package org.tiepoint.index.internal.plan;

import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.tree.split.SplitForest;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * Picks the index behind {@code default} from the sizes and the metric. It reads neither a clock
 * nor the rows, so that results repeat and no sample can mislead it. Each threshold was found by
 * timing the choices on either side of it.
 */
final class Planner {
  /**
   * An index costs about the same per row to build as per query to search, and a scan costs queries
   * times rows. So an index pays once {@code q * n / (q + n)}, the "size" here, passes a threshold.
   */
  private static final int SIZE_FOR_NUMBERS = 300;

  /** A ratio test spares an index most of its search, and a scan none. */
  private static final int SIZE_FOR_RATIO = 240;

  private static final int SIZE_FOR_BITS = 1200;
  private static final int SIZE_FOR_TILED_BITS = 1600;
  private static final int SIZE_FOR_TREE = 700;

  /** Signs cost more to build than projections, and repay it only on many rows. */
  private static final int SIZE_FOR_SIGNS = 8192;

  private static final int ROWS_FOR_SIGNS = 49_152;

  private Planner() {}

  static BuiltIndex plan(BuildRequest build) {
    MetricSpace space = build.space();
    int rows = space.usableCount();
    MetricSpace queries = build.queries();
    // A reused index is taken to see at least as many queries as it has rows.
    double queryCount = queries == null ? rows : queries.usableCount();
    double size = queryCount * rows / (queryCount + rows);
    String work =
        queries == null ? rows + " rows" : queries.usableCount() + " queries on " + rows + " rows";
    boolean fewDimensions = !space.isBinary() && space.dimensions() <= SplitForest.FEW_DIMENSIONS;

    if (!space.isEuclidean()) {
      return BuiltIndex.exact(
          build, "no index can bound its misses under the metric " + space.metric());
    } else if (space.isBinary()
        ? scansBitsSooner(size)
        : size < (fewDimensions ? SIZE_FOR_TREE : sizeForNumbers(build))) {
      return BuiltIndex.exact(build, work + " are scanned sooner than indexed");
    } else if (build.goal().k() > rows / 50) {
      return BuiltIndex.exact(
          build,
          "k = "
              + build.goal().k()
              + " is too large a share of "
              + rows
              + " rows for an index to help");
    } else if (fewDimensions) {
      return BuiltIndex.named(
          build.with(Families.like(build.spec(), "kd-forest(trees=1,checks=-1)")),
          "in " + space.dimensions() + " dimensions one k-d tree is exact, and the fastest");
    }
    boolean cells = rows > ROWS_FOR_SIGNS && size >= SIZE_FOR_SIGNS;
    return BuiltIndex.named(
        build.with(Families.like(build.spec(), cells ? SpecTable.IVF_SIGNS : SpecTable.IVF)),
        work + " repay an index; a query that it serves badly is finished by a scan");
  }

  private static int sizeForNumbers(BuildRequest build) {
    return build.goal().ratio() < 1 ? SIZE_FOR_RATIO : SIZE_FOR_NUMBERS;
  }

  private static boolean scansBitsSooner(double size) {
    return size < SIZE_FOR_BITS
        || (size < SIZE_FOR_TILED_BITS && KernelSet.CHOSEN.countsBitsFast());
  }
}
