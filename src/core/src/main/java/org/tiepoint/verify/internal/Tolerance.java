package org.tiepoint.verify.internal;

import java.util.Arrays;
import org.tiepoint.match.Keypoints;

/**
 * The default tolerance, by the size of the smaller image. A large photograph's lens and relief
 * move points by more pixels. In an icon, three pixels would make one spot of several features.
 */
public final class Tolerance {
  private static final float USUAL_PIXELS = 3;
  private static final float SMALL_DIAGONAL = 300;
  private static final float LARGE_DIAGONAL = 1800;

  private Tolerance() {}

  public static float between(Keypoints first, Keypoints second) {
    float diagonal = Math.min(diagonal(first), diagonal(second));
    return USUAL_PIXELS
        * (diagonal < SMALL_DIAGONAL
            ? Math.max(0.5f, diagonal / SMALL_DIAGONAL)
            : Math.max(1, diagonal / LARGE_DIAGONAL));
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
