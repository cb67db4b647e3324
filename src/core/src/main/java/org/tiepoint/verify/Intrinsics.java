package org.tiepoint.verify;

/**
 * A pinhole camera without distortion: its focal lengths and its principal point, in the pixels of
 * the keypoints.
 */
public record Intrinsics(double fx, double fy, double cx, double cy) {
  /** Refuses what no camera has. */
  public Intrinsics {
    if (!(fx > 0 && fy > 0 && Double.isFinite(fx + fy + cx + cy))) {
      throw new IllegalArgumentException(
          "intrinsics must be finite, with focal lengths above 0, but are "
              + (fx + ", " + fy + ", " + cx + ", " + cy));
    }
  }

  /** The 3 x 3 camera matrix, row by row. */
  public double[] matrix() {
    return new double[] {fx, 0, cx, 0, fy, cy, 0, 0, 1};
  }
}
