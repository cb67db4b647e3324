package org.tiepoint.verify;

import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.internal.Matrix3;

/**
 * A robust fit, such as RANSAC. Each adapter has OpenCV's. It only proposes a matrix: {@link
 * Verifier} counts the inliers and gives the verdict.
 */
@FunctionalInterface
public interface Estimator {
  /**
   * The matrix that most of the point pairs agree with. The same input must give the same result.
   *
   * @param geometry the one that the caller asked for, or a simpler one that is tried beside it and
   *     may be declined
   * @param from finite positions as x, y, x, y and so on; more than the geometry needs, best first
   * @param to where each of those was matched
   * @param tolerance how many pixels an inlier may be off
   * @return a 3 x 3 matrix M, row by row, or null if there is none. {@code M * from} is {@code to}
   *     up to scale or, for a fundamental matrix, the line through {@code to}.
   */
  double @Nullable [] fit(Geometry geometry, float[] from, float[] to, float tolerance);

  /**
   * Likewise the essential matrix, for a verifier that knows its {@linkplain Verifier#cameras
   * cameras}. By default it follows from the fundamental matrix.
   *
   * @param camera that of both sets of positions, which have been moved as if it took both images
   */
  default double @Nullable [] fitEssential(
      Intrinsics camera, float[] from, float[] to, float tolerance) {
    double[] fundamental = fit(Geometry.FUNDAMENTAL, from, to, tolerance);
    return fundamental == null || fundamental.length != 9
        ? fundamental
        : Matrix3.product(Matrix3.transposed(camera.matrix()), fundamental, camera.matrix());
  }
}
