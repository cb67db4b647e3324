package org.tiepoint.verify.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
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

  public Geometry geometry() {
    return geometry;
  }

  /** What an estimator gave, or null if that is of no use. */
  static @Nullable Mapping proposed(Geometry geometry, double @Nullable [] matrix) {
    if (matrix != null && matrix.length != 9) {
      throw new IllegalArgumentException(
          "an estimator must return the 9 values of a 3 x 3 matrix, but gave " + matrix.length);
    }
    return matrix == null || !Arrays.stream(matrix).allMatch(Double::isFinite)
        ? null
        : new Mapping(geometry, matrix);
  }

  public double[] matrix() {
    return m.clone();
  }

  public boolean isEpipolar() {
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
   * smaller, as a keypoint's error grows with its size. For a fundamental matrix it is a mean of
   * the distances to the two epipolar lines, which leans to the lesser.
   */
  double squaredError(Correspondences pairs, int source, int target) {
    double x = pairs.from[2 * source];
    double y = pairs.from[2 * source + 1];
    double u = pairs.to[2 * target];
    double v = pairs.to[2 * target + 1];
    if (isEpipolar()) {
      double distance = lineDistance(x, y, u, v);
      return distance * distance;
    }
    double a = m[0] * x + m[1] * y + m[2];
    double b = m[3] * x + m[4] * y + m[5];
    double c = m[6] * x + m[7] * y + m[8];
    double dx = a / c - u;
    double dy = b / c - v;
    return (dx * dx + dy * dy) / Math.max(1, Math.abs(areaScale(x, y)));
  }

  /** Sampson's distance with its sign, scaled to be that from a line where both views are alike. */
  double lineDistance(double x, double y, double u, double v) {
    double a = m[0] * x + m[1] * y + m[2];
    double b = m[3] * x + m[4] * y + m[5];
    double c = m[6] * x + m[7] * y + m[8];
    double backA = m[0] * u + m[3] * v + m[6];
    double backB = m[1] * u + m[4] * v + m[7];
    return (a * u + b * v + c) / Math.sqrt((a * a + b * b + backA * backA + backB * backB) / 2);
  }

  /** Writes where a point goes into a list of positions. */
  void map(double x, double y, float[] into, int index) {
    double depth = m[6] * x + m[7] * y + m[8];
    into[2 * index] = (float) ((m[0] * x + m[1] * y + m[2]) / depth);
    into[2 * index + 1] = (float) ((m[3] * x + m[4] * y + m[5]) / depth);
  }

  Mapping inverse() {
    return new Mapping(geometry, Matrix3.inverse(m));
  }

  /** How many times larger an area at this point becomes. Negative where it is mirrored. */
  double areaScale(double x, double y) {
    double depth = m[6] * x + m[7] * y + m[8];
    return Matrix3.determinant(m) / (depth * depth * depth);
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
