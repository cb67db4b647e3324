package org.tiepoint.index.internal.signs;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.BitPlanes;
import org.tiepoint.kernel.internal.scan.PlaneScan;

/** At least one row of {@code signs}, and few enough for their planes to stay in cache. */
final class SignCell {
  /** About so many rows have one of level 0 for a query, and each level holds twice as many. */
  private static final int ROWS_FOR_LEVEL_0 = 8192;

  final int rows;
  final SignCodes codes;
  final BitPlanes planes;

  /** Binary rows once more, side by side: counting their bits costs less than a cache miss. */
  final @Nullable MetricSpace bits;

  /** The level up to which there are, as a rule, a handful of rows. */
  final int levelOfSeeds;

  private final float shortest;
  private final float longest;

  SignCell(MetricSpace space, SignCodes codes) {
    this.rows = codes.rows();
    this.codes = codes;
    this.planes = new BitPlanes(codes.records(), SignCodes.RECORD);
    this.levelOfSeeds =
        Math.min(3, Integer.SIZE - Integer.numberOfLeadingZeros(ROWS_FOR_LEVEL_0 / rows));
    int[] ids = new int[rows];
    long least = Long.MAX_VALUE;
    long most = 0;
    for (int i = 0; i < rows; i++) {
      long lengthAndRow = codes.lengthAndRow(i);
      ids[i] = (int) lengthAndRow;
      least = lengthAndRow < least ? lengthAndRow : least;
      most = lengthAndRow > most ? lengthAndRow : most;
    }
    this.bits = !space.isBinary() ? null : rows == space.rows().rows() ? space : space.select(ids);
    this.shortest = SignCodes.length(least);
    this.longest = SignCodes.length(most);
  }

  int row(int position) {
    return Ranked.id(codes.lengthAndRow(position));
  }

  /**
   * The highest level at which a row may be within this distance of a query of this length, or -1.
   */
  int highestLevel(float length, float rawDistance) {
    int level = 0;
    while (level < PlaneScan.LEVELS && leastDistance(length, level) <= rawDistance) {
      level++;
    }
    return level - 1;
  }

  private float leastDistance(float length, int level) {
    float cosine = Cosines.atLevel(level);
    float foot = length * cosine;
    float nearest = foot < shortest ? shortest : foot > longest ? longest : foot;
    return Cosines.squaredDistance(length, nearest, cosine);
  }
}
