package org.tiepoint.match.internal.select;

import org.tiepoint.match.Keypoints;

/**
 * The geometry of a {@code Guide}: where in the train image each query may match.
 *
 * @param matrix maps a query to the line of its band, or else to the centre of its disc or square
 */
public record Regions(
    double[] matrix,
    boolean band,
    boolean disc,
    float radius,
    float growth,
    long below,
    long above) {
  /** Lists the grid's points that lie in the region of one query, and returns how many. */
  int candidates(Keypoints queries, int query, PointGrid grid, int[] into) {
    double x = queries.x(query);
    double y = queries.y(query);
    double a = matrix[0] * x + matrix[1] * y + matrix[2];
    double b = matrix[3] * x + matrix[4] * y + matrix[5];
    double c = matrix[6] * x + matrix[7] * y + matrix[8];
    int octave = queries.octave(query);
    double pixels = growth == 1 ? radius : radius * StrictMath.pow(growth, octave);
    PointGrid.Octaves octaves = new PointGrid.Octaves(octave - below, octave + above);
    if (band) {
      double length = Math.sqrt(a * a + b * b);
      return grid.inBand(a / length, b / length, c / length, pixels, octaves, into);
    }
    return grid.around(a / c, b / c, pixels, disc, octaves, into);
  }
}
