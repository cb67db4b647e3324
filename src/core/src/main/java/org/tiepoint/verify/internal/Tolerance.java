package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Thresholds.EPIPOLAR_SHARE;
import static org.tiepoint.verify.internal.Thresholds.LARGE_DIAGONAL;
import static org.tiepoint.verify.internal.Thresholds.SMALL_DIAGONAL;
import static org.tiepoint.verify.internal.Thresholds.TOLERANCE_PIXELS;

import org.tiepoint.match.Keypoints;
import org.tiepoint.match.internal.select.Extent;

/** How far an inlier may lie from a predicted point, and from an epipolar line. */
public record Tolerance(float point, float line) {
  /**
   * The default, by the size of the smaller image as the detector saw it.
   *
   * @param shrink pixels of the positions in one that the detector saw
   */
  public static Tolerance between(Keypoints first, Keypoints second, float shrink) {
    float point = Math.min(of(Extent.of(first), shrink), of(Extent.of(second), shrink));
    return new Tolerance(point, EPIPOLAR_SHARE * point);
  }

  private static float of(Extent extent, float shrink) {
    double pixel = extent.pixel() * shrink;
    double diagonal = extent.diagonal() / pixel;
    double growth =
        diagonal < SMALL_DIAGONAL
            ? Math.max(0.5, diagonal / SMALL_DIAGONAL)
            : Math.max(1, diagonal / LARGE_DIAGONAL);
    return (float) (TOLERANCE_PIXELS * pixel * growth);
  }
}
