package org.tiepoint.verify;

import org.jspecify.annotations.Nullable;

/**
 * A robust fit, such as RANSAC. Each adapter has OpenCV's. It only proposes a matrix: {@link
 * Verifier} counts the inliers and gives the verdict.
 */
@FunctionalInterface
public interface Estimator {
  /**
   * The matrix that most of the point pairs agree with. The same input must give the same result.
   *
   * @param geometry the one that the caller asked for, or a similarity, which is tried beside an
   *     affine map or a homography and may be declined
   * @param from finite positions as x, y, x, y and so on; more than the geometry needs, best first
   * @param to where each of those was matched
   * @param tolerance how many pixels an inlier may be off
   * @return a 3 x 3 matrix M, row by row, or null if there is none. {@code M * from} is {@code to}
   *     up to scale or, for a fundamental matrix, the line through {@code to}.
   */
  double @Nullable [] fit(Geometry geometry, float[] from, float[] to, float tolerance);
}
