package org.tiepoint.kernel.internal.tile;

import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;

/** Hands out the {@link PointTile} that suits a number of points. Belongs to one thread. */
public final class PointTiles {
  private static final int FEWEST_LANES = 40, MOST_LANES = 1152;

  /** A tile of this size stays near the first-level cache. */
  private static final int SMALL_LANES = 768, SMALL_ROWS = 8;

  private final Points points;
  private final int mostLanes;
  private final int mostRows;
  private @Nullable LaneTile lanes;
  private @Nullable RowTile rows;

  /** Makes room for so many of these points at a time, and for tables of so many rows. */
  public PointTiles(Points points, int mostPoints, int mostRows) {
    this.mostRows = Math.min(PointTile.STRETCH, mostRows);
    this.points = points;
    this.mostLanes = Math.min(MOST_LANES, mostPoints);
  }

  /**
   * Makes tiles for {@link PointTile#least} alone, which keeps no scores and so needs little room.
   */
  public static PointTiles forLeast(Points points, int mostPoints) {
    return new PointTiles(points, Math.min(SMALL_LANES, mostPoints), SMALL_ROWS);
  }

  /**
   * A tile with the first of the points {@code positions[from..to)}, ready for tables like this
   * one. The rest are for later calls, in blocks of about the same size.
   */
  public PointTile load(int[] positions, int from, int to, PointTable table) {
    PointTile tile;
    if (to - from < FEWEST_LANES) {
      tile = rows = rows != null ? rows : new RowTile(points);
    } else {
      tile = lanes = lanes != null ? lanes : new LaneTile(points, mostLanes, mostRows);
    }
    int blocks = (to - from - 1) / mostLanes + 1;
    tile.load(positions, from, from + (to - from) / blocks, table.stride());
    return tile;
  }
}
