package org.tiepoint.kernel.internal.tile;

import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * A tile for too few points to fill the lanes. The rows of the table go there instead, and two
 * points at a time are broadcast.
 */
final class RowTile extends PointTile {
  private static final int POINTS = 2;

  /** The half rounds away what the products leave in the low 16 bits. */
  private static final int[] STARTS = {0x8000, 0x8000};

  private final int[] factors;
  private final int[] least = new int[POINTS];

  /** {@code [point][row]}, for the whole table: its scores less the half norms of the rows. */
  private final int[][] sums = {{}, {}};

  private int[] halfNorms = {};

  RowTile(Points points) {
    super(points);
    factors = new int[POINTS * points.stride];
  }

  @Override
  void load(int[] chosen, int first, int end, int stride) {
    super.load(chosen, first, Math.min(end, first + POINTS), stride);
    for (int i = 0; i < count; i++) {
      for (int word = 0, at = chosen[first + i] * points.stride; word < stride; word++) {
        factors[i * stride + word] = Points.factor(points.words[at + word]);
      }
    }
  }

  /** All stretches are scored with the first, as long loops are the quickest. */
  @Override
  void score(PointTable table) {
    if (firstRow > 0) {
      return;
    }
    int lanes = table.words()[0].length;
    if (sums[0].length < lanes) {
      sums[0] = new int[lanes];
      sums[1] = new int[lanes];
    }
    halfNorms = table.halfNorms();
    KernelSet.CHOSEN.productTile(
        table.words(), table.count(), factors, table.stride(), STARTS, count, sums);
  }

  @Override
  public int scoreOf(int point, int row) {
    return score(sums[point][firstRow + row]) + halfNorms[firstRow + row];
  }

  @Override
  public int[] least(PointTable table) {
    score(table, 0);
    for (int i = 0; i < count; i++) {
      least[i] = leastOf(i, table.count());
    }
    return least;
  }

  private int leastOf(int point, int rowCount) {
    int entry = NO_ENTRY;
    for (int row = 0; row < rowCount; row++) {
      entry = Math.min(entry, scoreOf(point, row) << 16 | row);
    }
    return entry;
  }

  @Override
  public int listLeastTwo() {
    int hits = 0;
    for (int i = 0; i < count; i++) {
      for (int rank = 0; rank < Math.min(2, rows); rank++) {
        int entry = leastOf(i, rows), row = firstRow + row(entry);
        sums[i][row] = (NO_LIMIT - halfNorms[row]) << 16;
        hitPositions[hits] = positions[from + i];
        hitEntries[hits++] = entry;
      }
    }
    return hits;
  }

  @Override
  public int listBelow(int[] limits) {
    int hits = 0;
    for (int i = 0; i < count; i++) {
      hits = listBelow(i, limits[positions[from + i]], hits);
    }
    return hits;
  }

  private int listBelow(int point, int limit, int firstHit) {
    int[] products = sums[point], norms = halfNorms;
    int hits = firstHit;
    for (int row = firstRow, end = firstRow + rows; row < end; row++) {
      int score = score(products[row]) + norms[row];
      if (score < limit) {
        makeRoom(hits + 1);
        hitPositions[hits] = positions[from + point];
        hitEntries[hits++] = score << 16 | (row - firstRow);
      }
    }
    return hits;
  }
}
