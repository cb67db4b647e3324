package org.tiepoint.compat.internal.find;

import java.util.List;
import org.tiepoint.verify.Corner;

/**
 * A homography, as from an object to a scene. Here the first pixel of either spans 0 to 1, so a
 * change of size needs no shift. OpenCV and the results put that pixel's centre at 0.
 */
record Warp(double[] matrix) {
  static Warp upright(double scale, double left, double top) {
    return new Warp(new double[] {scale, 0, left, 0, scale, top, 0, 0, 1});
  }

  static Warp ofCentres(double[] matrix) {
    return upright(1, -0.5, -0.5).then(new Warp(matrix)).then(upright(1, 0.5, 0.5));
  }

  Warp betweenCentres() {
    return upright(1, 0.5, 0.5).then(this).then(upright(1, -0.5, -0.5));
  }

  Warp then(Warp next) {
    double[] product = new double[9];
    for (int i = 0; i < 9; i++) {
      for (int k = 0; k < 3; k++) {
        product[i] += next.matrix[i / 3 * 3 + k] * matrix[3 * k + i % 3];
      }
    }
    double last = product[8];
    for (int i = 0; i < 9; i++) {
      product[i] /= last;
    }
    return new Warp(product);
  }

  double x(double x, double y) {
    return (matrix[0] * x + matrix[1] * y + matrix[2]) / depth(x, y);
  }

  double y(double x, double y) {
    return (matrix[3] * x + matrix[4] * y + matrix[5]) / depth(x, y);
  }

  private double depth(double x, double y) {
    return matrix[6] * x + matrix[7] * y + matrix[8];
  }

  /** Pixels of the scene in one of the object, about this point. */
  double scale(double x, double y) {
    return Math.sqrt(
        Math.abs(
            (x(x + 1, y) - x(x, y)) * (y(x, y + 1) - y(x, y))
                - (x(x, y + 1) - x(x, y)) * (y(x + 1, y) - y(x, y))));
  }

  /** How far the object is turned about this point, in degrees from 0 to 180. */
  double turn(double x, double y) {
    double cosine = x(x + 1, y) - x(x, y) + y(x, y + 1) - y(x, y);
    double sine = y(x + 1, y) - y(x, y) - x(x, y + 1) + x(x, y);
    return Math.abs(Math.toDegrees(StrictMath.atan2(sine, cosine)));
  }

  /** Whether it only shifts and changes the size, as a screen does. */
  boolean isUpright() {
    return matrix[1] == 0
        && matrix[3] == 0
        && matrix[6] == 0
        && matrix[7] == 0
        && matrix[0] > 0
        && matrix[0] == matrix[4];
  }

  /** Whether it puts each pixel on a pixel. */
  boolean isWholeShift() {
    return isUpright() && matrix[0] == 1 && matrix[2] % 1 == 0 && matrix[5] % 1 == 0;
  }

  /** The furthest that this and another warp put a corner of an object apart. */
  double distance(Warp other, int width, int height) {
    double most = 0;
    for (int corner = 0; corner < 4; corner++) {
      int x = (corner & 1) * width;
      int y = (corner >> 1) * height;
      most =
          Math.max(
              most, Math.max(Math.abs(x(x, y) - other.x(x, y)), Math.abs(y(x, y) - other.y(x, y))));
    }
    return most;
  }

  /** Clockwise from the object's top left. */
  List<Corner> corners(int width, int height) {
    return List.of(corner(0, 0), corner(width, 0), corner(width, height), corner(0, height));
  }

  private Corner corner(int x, int y) {
    return new Corner((float) x(x, y), (float) y(x, y));
  }
}
