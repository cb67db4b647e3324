package org.tiepoint.match.internal.select;

import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.match.Keypoints;

/**
 * Keypoints sorted into square bins, about one a point, row by row, so that a run of bins is one
 * stretch of points.
 */
final class PointGrid {
  /** The octaves allowed, both ends included. */
  record Octaves(long lowest, long highest) {
    static final Octaves ALL = new Octaves(Integer.MIN_VALUE, Integer.MAX_VALUE);

    /** Negative if this octave is not allowed. */
    long margin(int octave) {
      return (octave - lowest) | (highest - octave);
    }
  }

  private final double left;
  private final double top;
  private final double binsPerPixel;
  private final int columns;
  private final int rows;
  private final int[] starts;
  private final int[] ids;
  private final float[] xs;
  private final float[] ys;
  private final int[] octaves;

  /**
   * Point {@code i} is the keypoint {@code chosen[i]}. Those without a finite position are left
   * out.
   */
  PointGrid(Keypoints keypoints, int[] chosen) {
    float minX = Float.MAX_VALUE,
        maxX = -Float.MAX_VALUE,
        minY = Float.MAX_VALUE,
        maxY = -Float.MAX_VALUE;
    int[] placed = new int[chosen.length];
    int count = 0;
    for (int i = 0; i < chosen.length; i++) {
      float x = keypoints.x(chosen[i]);
      float y = keypoints.y(chosen[i]);
      if (Float.isFinite(x) && Float.isFinite(y)) {
        placed[count++] = i;
        minX = x < minX ? x : minX;
        maxX = x > maxX ? x : maxX;
        minY = y < minY ? y : minY;
        maxY = y > maxY ? y : maxY;
      }
    }
    left = minX;
    top = minY;
    double extent = Math.max(1e-3, Math.max(maxX - left, maxY - top));
    binsPerPixel = Math.sqrt(1.0 + count) / extent;
    columns = 1 + (int) Math.max(0, (maxX - left) * binsPerPixel);
    rows = 1 + (int) Math.max(0, (maxY - top) * binsPerPixel);
    int[] bins = new int[count];
    for (int i = 0; i < count; i++) {
      bins[i] =
          row(keypoints.y(chosen[placed[i]])) * columns + column(keypoints.x(chosen[placed[i]]));
    }
    Buckets byBin = Buckets.sort(bins, count, columns * rows);
    starts = byBin.starts();
    ids = Ids.pick(placed, byBin.positions());
    xs = new float[count];
    ys = new float[count];
    octaves = new int[count];
    for (int at = 0; at < count; at++) {
      xs[at] = keypoints.x(chosen[ids[at]]);
      ys[at] = keypoints.y(chosen[ids[at]]);
      octaves[at] = keypoints.octave(chosen[ids[at]]);
    }
  }

  private int column(double x) {
    return Math.max(0, Math.min(columns - 1, (int) ((x - left) * binsPerPixel)));
  }

  private int row(double y) {
    return Math.max(0, Math.min(rows - 1, (int) ((y - top) * binsPerPixel)));
  }

  /** Room for the points of any region. */
  int[] scratch() {
    return new int[ids.length + 1];
  }

  /** Lists the points in a square or a disc, and returns how many. */
  int around(double x, double y, double radius, boolean disc, Octaves allowed, int[] found) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      return 0;
    }
    int first = column(x - radius);
    int last = column(x + radius);
    double squaredLimit = disc ? radius * radius : Double.POSITIVE_INFINITY;

    int count = 0;
    for (int row = row(y - radius), lastRow = row(y + radius); row <= lastRow; row++) {
      for (int at = starts[row * columns + first], end = starts[row * columns + last + 1];
          at < end;
          at++) {
        double dx = xs[at] - x;
        double dy = ys[at] - y;
        // About half of these points are inside, in no order, so sign bits stand in for branches.
        long outside =
            Double.doubleToRawLongBits(radius - Math.abs(dx))
                | Double.doubleToRawLongBits(radius - Math.abs(dy))
                | Double.doubleToRawLongBits(squaredLimit - (dx * dx + dy * dy))
                | allowed.margin(octaves[at]);
        found[count] = ids[at];
        count += (int) (~outside >>> 63);
      }
    }
    return count;
  }

  /**
   * Likewise within {@code band} of the line {@code ax + by + c = 0}, whose normal has length one.
   */
  int inBand(double a, double b, double c, double band, Octaves allowed, int[] found) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      double upper = b * (top + row / binsPerPixel) + c;
      double lower = upper + b / binsPerPixel;
      // In this row of bins, a * x must lie from least to most; the slack covers rounding.
      double least = -1.0001 * band - Math.max(upper, lower);
      double most = 1.0001 * band - Math.min(upper, lower);
      if (a == 0 && (least > 0 || most < 0)) {
        continue;
      }
      int first = a == 0 ? 0 : column(Math.min(least / a, most / a));
      int last = a == 0 ? columns - 1 : column(Math.max(least / a, most / a));
      for (int at = starts[row * columns + first]; at < starts[row * columns + last + 1]; at++) {
        if (Math.abs(a * xs[at] + b * ys[at] + c) <= band && allowed.margin(octaves[at]) >= 0) {
          found[count++] = ids[at];
        }
      }
    }
    return count;
  }
}
