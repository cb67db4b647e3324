package org.tiepoint.kernel.internal.tile;

import java.util.Arrays;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;

/**
 * Scores some points against a stretch of a table, and picks out the least scores. Belongs to one
 * thread. Its two forms give the same answers, so a result cannot depend on which queries happen to
 * be scored together.
 *
 * <p>Scores here leave out the point's own half norm, which is the same for all rows. An
 * <em>entry</em> is a score above a 16-bit row number, so the least is that of the lower row on a
 * tie.
 */
public abstract sealed class PointTile permits LaneTile, RowTile {
  /** The most rows at a time. */
  public static final int STRETCH = 128;

  /** Above every score, and near enough that no difference overflows an entry. */
  public static final int NO_LIMIT = 3 * Points.RADIUS * Points.RADIUS / 2 + 2;

  public static final int NO_ENTRY = NO_LIMIT << 16;

  final Points points;
  int[] positions = {};
  int from;
  int count;
  int firstRow;
  int rows;

  /**
   * After {@link #listBelow}: the position of each hit, and its entry with the row in the stretch.
   */
  public int[] hitPositions = new int[16];

  public int[] hitEntries = new int[hitPositions.length];

  PointTile(Points points) {
    this.points = points;
  }

  public static int score(int entry) {
    return entry >> 16;
  }

  public static int row(int entry) {
    return entry & 0xFFFF;
  }

  /** Takes as many as it can of {@code chosen[first..end)}, to be scored on so many words. */
  void load(int[] chosen, int first, int end, int stride) {
    positions = chosen;
    from = first;
    count = end - first;
  }

  /** How many points are loaded. */
  public final int count() {
    return count;
  }

  /**
   * Scores the stretch of rows that begins here, and returns their number. Stretches go in order.
   */
  public final int score(PointTable table, int first) {
    return score(table, first, STRETCH);
  }

  final int score(PointTable table, int first, int mostRows) {
    firstRow = first;
    rows = Math.min(mostRows, table.count() - first);

    score(table);
    return rows;
  }

  abstract void score(PointTable table);

  /** Returns the score of a loaded point against a row of the stretch. */
  public abstract int scoreOf(int point, int row);

  /** The least entry of each loaded point, over a whole table. Valid until the next call. */
  public abstract int[] least(PointTable table);

  /**
   * Lists as hits the two least entries of each point in the stretch, and strikes them from it.
   * Returns their number.
   */
  public abstract int listLeastTwo();

  /**
   * Lists as hits the scores below their point's limit, and returns their number. Those of one
   * point come by rising row.
   *
   * @param limits by position, none above {@link #NO_LIMIT}
   */
  public abstract int listBelow(int[] limits);

  final void makeRoom(int hits) {
    if (hits > hitPositions.length) {
      hitPositions = Arrays.copyOf(hitPositions, 2 * hits);
      hitEntries = Arrays.copyOf(hitEntries, 2 * hits);
    }
  }
}
