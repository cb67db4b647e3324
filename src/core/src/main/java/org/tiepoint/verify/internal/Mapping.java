package org.tiepoint.verify.internal;

import org.tiepoint.match.Guide;
import org.tiepoint.verify.Geometry;

/** A 3 x 3 matrix under a geometry: how far it misses a match, and how it deforms the image. */
public final class Mapping {
  private final Geometry geometry;
  private final double[] m;

  Mapping(Geometry geometry, double[] matrix) {
    this.geometry = geometry;
    this.m = matrix.clone();
  }

  Geometry geometry() {
    return geometry;
  }

  public double[] matrix() {
    return m.clone();
  }

  boolean isEpipolar() {
    return geometry == Geometry.FUNDAMENTAL;
  }

  static int parameters(Geometry geometry) {
    return switch (geometry) {
      case SIMILARITY -> 4;
      case AFFINE -> 6;
      case HOMOGRAPHY -> 8;
      case FUNDAMENTAL -> 7;
    };
  }

  /** So many matches fit this geometry whatever they are. */
  static int minimalSample(Geometry geometry) {
    return parameters(geometry) / (geometry == Geometry.FUNDAMENTAL ? 1 : 2);
  }

  Guide guide(float tolerance) {
    return isEpipolar() ? Guide.epipolar(m, tolerance) : Guide.homography(m, tolerance);
  }

  double squaredError(Correspondences pairs, int index) {
    return squaredError(pairs, index, index);
  }

  /**
   * From one match's source to another's target. It is in pixels of the image that shows the place
   * smaller, as a keypoint's error grows with its size. For a fundamental matrix it is the greater
   * of the distances to the two epipolar lines.
   */
  double squaredError(Correspondences pairs, int source, int target) {
    double x = pairs.from[2 * source];
    double y = pairs.from[2 * source + 1];
    double u = pairs.to[2 * target];
    double v = pairs.to[2 * target + 1];
    double a = m[0] * x + m[1] * y + m[2];
    double b = m[3] * x + m[4] * y + m[5];
    double c = m[6] * x + m[7] * y + m[8];
    if (isEpipolar()) {
      double backA = m[0] * u + m[3] * v + m[6];
      double backB = m[1] * u + m[4] * v + m[7];
      double residual = a * u + b * v + c;
      return residual * residual / Math.min(a * a + b * b, backA * backA + backB * backB);
    }
    double dx = a / c - u;
    double dy = b / c - v;
    return (dx * dx + dy * dy) / Math.max(1, areaScale(x, y));
  }

  /** How many times larger an area at this point becomes. Negative where it is mirrored. */
  double areaScale(double x, double y) {
    double depth = m[6] * x + m[7] * y + m[8];
    double determinant =
        m[0] * (m[4] * m[8] - m[5] * m[7])
            - m[1] * (m[3] * m[8] - m[5] * m[6])
            + m[2] * (m[3] * m[7] - m[4] * m[6]);
    return determinant / (depth * depth * depth);
  }

  /** The long axis over the short one, of the ellipse that a small circle at this point becomes. */
  double tilt(double x, double y) {
    double depth = m[6] * x + m[7] * y + m[8];
    double u = (m[0] * x + m[1] * y + m[2]) / depth;
    double v = (m[3] * x + m[4] * y + m[5]) / depth;
    double a = m[0] - u * m[6];
    double b = m[1] - u * m[7];
    double c = m[3] - v * m[6];
    double d = m[4] - v * m[7];
    double half = (a * a + b * b + c * c + d * d) / (2 * Math.abs(a * d - b * c));
    return half + Math.sqrt(Math.max(0, half * half - 1));
  }
}
