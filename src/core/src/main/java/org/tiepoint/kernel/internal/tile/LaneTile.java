package org.tiepoint.kernel.internal.tile;

import java.util.Arrays;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.LaneLoops;
import org.tiepoint.kernel.internal.simd.Lanes;

/**
 * A tile with a point in each lane, and the rows broadcast. A cell has few rows but many visitors,
 * and plain loops need that length.
 */
final class LaneTile extends PointTile {

  /** {@code [word][lane]}. */
  private final int[][] words;

  /** {@code [row][lane]}, in the high 16 bits. */
  private final int[][] scores;

  private final int[] least;

  /** All zero between calls, as listing takes every mark. */
  private final int[] marks;

  private final int[] spare;
  private final int[] noEntries;
  private final int[] factors;
  private final int[] rowNorms = new int[STRETCH];

  LaneTile(Points points, int lanes, int mostRows) {
    super(points);
    int evenRows = mostRows + mostRows % 2;
    int[][] arrays = Lanes.arrays(points.stride + evenRows + 3, lanes);
    least = arrays[0];
    marks = arrays[1];
    spare = arrays[2];
    noEntries = new int[lanes];
    Arrays.fill(noEntries, NO_ENTRY);
    words = Arrays.copyOfRange(arrays, 3, 3 + points.stride);
    scores = Arrays.copyOfRange(arrays, 3 + points.stride, arrays.length);
    factors = new int[evenRows * points.stride];
  }

  @Override
  void load(int[] chosen, int first, int end, int stride) {
    super.load(chosen, first, end, stride);
    points.gather(chosen, first, count, stride, words);
  }

  @Override
  void score(PointTable table) {
    table.copyFactors(firstRow, firstRow + rows, factors);
    for (int row = 0; row < rows; row++) {
      // The half rounds away what the products leave in the low 16 bits.
      rowNorms[row] = (table.halfNorms()[firstRow + row] << 16) + 0x8000;
    }
    KernelSet.CHOSEN.productTile(words, count, factors, table.stride(), rowNorms, rows, scores);
    if (rows % 2 != 0) {
      clear(scores[rows]);
    }
  }

  /** A copy is fast at once, where a loop would wait for the compiler. */
  private void clear(int[] entries) {
    System.arraycopy(noEntries, 0, entries, 0, count);
  }

  @Override
  public int scoreOf(int point, int row) {
    return score(scores[row][point]);
  }

  @Override
  public int[] least(PointTable table) {
    clear(least);
    for (int first = 0; first < table.count(); first += scores.length) {
      score(table, first, scores.length);
      for (int row = 0; row < rows; row++) {
        LaneLoops.keepLeast(scores[row], first + row, least, count);
      }
    }
    return least;
  }

  @Override
  public int listLeastTwo() {
    makeRoom(2 * count);
    int hits = 0;
    for (int rank = 0; rank < Math.min(2, rows); rank++) {
      clear(least);
      for (int row = 0; row < rows; row++) {
        LaneLoops.keepLeast(scores[row], row, least, count);
      }
      for (int lane = 0; lane < count; lane++) {
        scores[row(least[lane])][lane] = NO_ENTRY;
        hitPositions[hits] = positions[from + lane];
        hitEntries[hits++] = least[lane];
      }
    }
    return hits;
  }

  @Override
  public int listBelow(int[] limits) {
    int[] laneLimits = least;
    for (int lane = 0; lane < count; lane++) {
      laneLimits[lane] = limits[positions[from + lane]] << 16;
    }
    int hits = 0;
    for (int first = 0; first < rows; first += Integer.SIZE) {
      int last = (Math.min(rows, first + Integer.SIZE) - 1) & -2;
      for (int row = last; row >= first; row -= 2) {
        LaneLoops.markTwo(scores[row], scores[row + 1], laneLimits, marks, count);
      }
      hits = listMarked(first, hits);
    }
    return hits;
  }

  /** Takes one mark of every lane a round, as the processor cannot predict how many a lane has. */
  private int listMarked(int first, int firstHit) {
    int[] marked = spare;
    int left = 0;
    for (int lane = 0; lane < count; lane++) {
      marked[left] = lane;
      left += (marks[lane] | -marks[lane]) >>> 31;
    }
    int hits = firstHit;
    while (left > 0) {
      makeRoom(hits + left);
      int taken = left;
      left = takeLowestMarks(taken, first, hits);
      hits += taken;
    }
    return hits;
  }

  /** Returns how many lanes still have a mark. */
  private int takeLowestMarks(int lanes, int first, int firstHit) {
    int[] marked = spare;
    int left = 0;
    for (int i = 0; i < lanes; i++) {
      int lane = marked[i];
      int row = first + Integer.numberOfTrailingZeros(marks[lane]);
      hitPositions[firstHit + i] = positions[from + lane];
      hitEntries[firstHit + i] = (scores[row][lane] & 0xFFFF0000) | row;
      int rest = marks[lane] & (marks[lane] - 1);
      marks[lane] = rest;
      marked[left] = lane;
      left += (rest | -rest) >>> 31;
    }
    return left;
  }
}
