package org.tiepoint.compat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.verify.Intrinsics;

/** Two made-up images of 800 x 600 pixels. Row i of one shows what row i of the other does. */
final class TwoViews {
  static final Intrinsics FIRST = new Intrinsics(800, 800, 400, 300);
  static final Intrinsics SECOND = new Intrinsics(700, 720, 380, 310);
  static final double[] TURN = {0.99500417, 0, 0.09983342, 0, 1, 0, -0.09983342, 0, 0.99500417};
  private static final int WIDTH = 16;

  private final Random random = new Random(1);
  private final List<double[]> points = new ArrayList<>();

  /** A feature with its position in both, and whether it looks alike in them. */
  private void add(double x, double y, double u, double v, boolean alike) {
    points.add(new double[] {x, y, u, v, alike ? 1 : 0});
  }

  /** Points between two depths, as the second camera sees them after the turn and this shift. */
  TwoViews scene(int count, double nearest, double farthest, double... shift) {
    for (int i = 0; i < count; i++) {
      double x = random.nextDouble(800);
      double y = random.nextDouble(600);
      double z = nearest + (farthest - nearest) * random.nextDouble();
      double right = (x - FIRST.cx()) / FIRST.fx() * z;
      double down = (y - FIRST.cy()) / FIRST.fy() * z;
      double depth = TURN[6] * right + TURN[8] * z + shift[2];
      double u = SECOND.cx() + SECOND.fx() * (TURN[0] * right + TURN[2] * z + shift[0]) / depth;
      add(x, y, u, SECOND.cy() + SECOND.fy() * (down + shift[1]) / depth, true);
    }
    return this;
  }

  /** Features in a box of the first image, which lie this much higher in the second. */
  TwoViews patch(int count, int left, int top, int width, int height, int risen) {
    for (int i = 0; i < count; i++) {
      double x = left + random.nextDouble(width);
      double y = top + random.nextDouble(height);
      add(x, y, x, y - risen, true);
    }
    return this;
  }

  /** Features anywhere in each image: wrong matches if they look alike, and else none. */
  TwoViews strewn(int count, boolean alike) {
    for (int i = 0; i < count; i++) {
      add(
          random.nextDouble(800),
          random.nextDouble(600),
          random.nextDouble(800),
          random.nextDouble(600),
          alike);
    }
    return this;
  }

  /**
   * The second image is mirrored. Twins lie across the axis and match each other's mirror image,
   * symmetric features match their own, and the others match nothing.
   */
  TwoViews mirrored(int twins, int symmetric, int others) {
    for (int i = 0; i < twins + symmetric + others; i++) {
      double x = random.nextDouble(800);
      double y = random.nextDouble(600);
      add(x, y, i < twins ? x : 800 - x, y, i < twins + symmetric);
      if (i < twins) {
        add(800 - x, y, 800 - x, y, true);
      }
    }
    return this;
  }

  Features first() {
    return image(0);
  }

  Features second() {
    return image(1);
  }

  private Features image(int which) {
    Random looks = new Random(2);
    Random noise = new Random(3 + which);
    float[] values = new float[WIDTH * points.size()];
    float[] xy = new float[2 * points.size()];
    for (int i = 0; i < points.size(); i++) {
      double[] point = points.get(i);
      for (int j = 0; j < WIDTH; j++) {
        float look = looks.nextFloat();
        values[WIDTH * i + j] = point[4] > 0 ? look + 0.02f * noise.nextFloat() : noise.nextFloat();
      }
      xy[2 * i] = (float) (point[2 * which] + 0.2 * noise.nextGaussian());
      xy[2 * i + 1] = (float) (point[2 * which + 1] + 0.2 * noise.nextGaussian());
    }
    return Features.of(Descriptors.ofFloats(values, WIDTH), Keypoints.of(xy));
  }
}
