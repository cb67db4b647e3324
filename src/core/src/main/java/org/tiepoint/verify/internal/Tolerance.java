package org.tiepoint.verify.internal;

import java.util.Arrays;
import org.tiepoint.match.Keypoints;

/** The default tolerance. A large photograph's lens and relief move points by more pixels. */
public final class Tolerance {
  private static final float LEAST_PIXELS = 3;
  private static final float SHARE_OF_DIAGONAL = 1f / 600;

  private Tolerance() {}

  public static float between(Keypoints first, Keypoints second) {
    return Math.max(LEAST_PIXELS, SHARE_OF_DIAGONAL * Math.min(diagonal(first), diagonal(second)));
  }

  private static float diagonal(Keypoints points) {
    float[] xs = new float[points.size()];
    float[] ys = new float[points.size()];
    int count = 0;
    for (int i = 0; i < points.size(); i++) {
      if (Float.isFinite(points.x(i)) && Float.isFinite(points.y(i))) {
        xs[count] = points.x(i);
        ys[count++] = points.y(i);
      }
    }
    return count == 0 ? 0 : (float) StrictMath.hypot(span(xs, count), span(ys, count));
  }

  /** Without the outermost hundredth at each end, so that a stray keypoint does not set it. */
  private static float span(float[] values, int count) {
    Arrays.sort(values, 0, count);
    return values[count - 1 - count / 100] - values[count / 100];
  }
}
