package org.tiepoint.match.internal.select;

import java.util.Arrays;
import org.tiepoint.match.Keypoints;

/** The box that an image's keypoints fill. It stands in for the image, whose size is not known. */
public record Extent(float left, float top, float right, float bottom) {
  private static final int SAMPLE = 500;
  private static final long GOLDEN = 0x9e3779b9L;

  /** Positions that all lie nearer to 0 than this were divided by the size of their image. */
  private static final float NORMALISED = 1.5f;

  /** Such an image is taken to have had this many pixels from corner to corner. */
  private static final float USUAL_DIAGONAL = 1000;

  /** Without the outermost hundredth on each side, so that a stray keypoint does not set it. */
  public static Extent of(Keypoints points) {
    int sampled = Math.min(SAMPLE, points.size());
    float[] xs = new float[sampled];
    float[] ys = new float[sampled];
    int count = 0;
    for (int i = 0; i < sampled; i++) {
      // Steps of the golden ratio cannot fall into time with the rows of a grid of keypoints.
      int at =
          sampled == points.size()
              ? i
              : (int) ((((i * GOLDEN) & 0xffffffffL) * points.size()) >>> 32);
      if (Float.isFinite(points.x(at)) && Float.isFinite(points.y(at))) {
        xs[count] = points.x(at);
        ys[count++] = points.y(at);
      }
    }
    if (count == 0) {
      return new Extent(0, 0, 0, 0);
    }
    Arrays.sort(xs, 0, count);
    Arrays.sort(ys, 0, count);
    int strays = count / 100;
    return new Extent(xs[strays], ys[strays], xs[count - 1 - strays], ys[count - 1 - strays]);
  }

  /** With a margin that takes in what was left out. */
  public Extent widened() {
    float margin = (float) diagonal() / 10;
    return new Extent(left - margin, top - margin, right + margin, bottom + margin);
  }

  public boolean contains(float x, float y) {
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  public double diagonal() {
    return StrictMath.hypot((double) right - left, (double) bottom - top);
  }

  /** A thin strip counts as an eighth as wide as it is long. */
  public double area() {
    double diagonal = diagonal();
    return Math.max(((double) right - left) * ((double) bottom - top), diagonal * diagonal / 8);
  }

  /** Whether the positions run from -1 or 0 to 1, as some networks give them. */
  public boolean isNormalised() {
    return diagonal() > 0
        && Math.min(left, top) > -NORMALISED
        && Math.max(right, bottom) < NORMALISED;
  }

  /** The length of a pixel in the unit of the positions. */
  public double pixel() {
    return isNormalised() ? diagonal() / USUAL_DIAGONAL : 1;
  }
}
