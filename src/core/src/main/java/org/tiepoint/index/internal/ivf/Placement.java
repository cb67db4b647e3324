package org.tiepoint.index.internal.ivf;

import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.tile.PointTile;

/**
 * Rows that have been projected and assigned to the cells of a partition.
 *
 * @param nearest for each, the {@linkplain PointTile entry} of its nearest centroid
 */
record Placement(int[] rows, Points points, int[] nearest) {
  /** Keeps only these rows, which must be in rising order. */
  Placement only(int[] ids) {
    if (ids.length == rows.length) {
      return this;
    }
    int[] positions = new int[ids.length];
    for (int i = 0, position = 0; i < ids.length; position++) {
      if (rows[position] == ids[i]) {
        positions[i++] = position;
      }
    }
    return select(positions);
  }

  /** Keeps the rows at these distinct positions, in the order given. */
  Placement select(int[] positions) {
    return positions.length == rows.length
        ? this
        : new Placement(
            Ids.pick(rows, positions), points.select(positions), Ids.pick(nearest, positions));
  }

  /** Returns all positions, cell after cell. */
  int[] inOrderOfCells(int cells) {
    return Buckets.sort(Centroids.cells(nearest), rows.length, cells).positions();
  }

  /** The positions in each of so many cells. */
  int[][] byCell(int cells) {
    return Buckets.groups(Centroids.cells(nearest), cells);
  }

  int[] sizes(int cells) {
    int[] sizes = new int[cells];
    for (int entry : nearest) {
      sizes[PointTile.row(entry)]++;
    }
    return sizes;
  }
}
