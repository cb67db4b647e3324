package org.tiepoint.compat.internal.find;

import org.jspecify.annotations.Nullable;

/**
 * Moves and resizes an upright warp until the object lies best on the scene, by the Gauss-Newton
 * steps of Lucas and Kanade (1981). Light and contrast do not matter to it.
 */
final class Aligner {
  /** A warp, and the correlation of the pixels under it. */
  record Aligned(Warp warp, double correlation) {}

  private static final int MOST_STEPS = 10;

  /** A step of fewer pixels than this is the last. */
  private static final double SETTLED = 0.02;

  /** More pixels than these make a warp no better. */
  private static final int MOST_PIXELS = 20_000;

  /** A straight edge leaves a direction open, in which this keeps the steps short. */
  private static final double DAMPING = 0.02;

  private final int width;
  private final int height;
  private final Stencil[] stencils;
  private final int finest;

  /**
   * @param mask null if all pixels count
   */
  Aligner(Pyramid object, @Nullable Pyramid mask) {
    width = object.width();
    height = object.height();
    finest =
        (int)
            Math.max(
                0, Math.ceil(Pyramid.levelOf(Math.sqrt((double) width * height / MOST_PIXELS))));
    stencils = new Stencil[Math.max(finest, (int) Pyramid.levelOf(Math.min(width, height))) + 1];
    for (int level = finest; level < stencils.length; level++) {
      stencils[level] = new Stencil(object.level(level), mask == null ? null : mask.level(level));
    }
  }

  /** The finest level of the object whose detail a scene can show at this scale. */
  int finestLevel(double scale) {
    return (int) Math.max(finest, Math.round(Pyramid.levelOf(1 / scale)));
  }

  /** Whether even the finest level that is aligned has half the object's size, or less. */
  boolean isShrunk() {
    return finest >= 2;
  }

  /** Aligns one level of the object. */
  Aligned align(Warp start, int level, Pyramid scene) {
    int used = Math.max(finest, Math.min(stencils.length - 1, level));
    Stencil stencil = stencils[used];
    double scale = start.scale(0, 0);
    double centreX = start.x(width / 2.0, height / 2.0);
    double centreY = start.y(width / 2.0, height / 2.0);
    Raster image = scene.level((int) Math.round(used + Pyramid.levelOf(scale)));
    double toImageX = (double) image.width() / scene.width();
    double toImageY = (double) image.height() / scene.height();
    double pixel = Pyramid.shrink(used);
    float[] seen = new float[stencil.count];
    Aligned best = new Aligned(start, -1);
    for (int step = 0; step < MOST_STEPS; step++) {
      for (int i = 0; i < seen.length; i++) {
        seen[i] =
            image.sample(
                (centreX + scale * stencil.xs[i]) * toImageX,
                (centreY + scale * stencil.ys[i]) * toImageY);
      }
      double correlation = stencil.correlation(seen);
      if (!(correlation > best.correlation && correlation > 0)) {
        break;
      }
      best =
          new Aligned(
              Warp.upright(scale, centreX - scale * width / 2, centreY - scale * height / 2),
              correlation);
      double[] move = stencil.move(seen);
      double longest = Math.max(Math.abs(move[2]), Math.max(Math.abs(move[0]), Math.abs(move[1])));
      if (!(longest > SETTLED * pixel)) {
        break;
      }
      // The slopes say nothing of what lies over a pixel away.
      double trust = Math.min(1, pixel / longest);
      centreX -= scale * trust * move[0];
      centreY -= scale * trust * move[1];
      scale /= 1 + trust * move[2] / radius();
    }
    return best;
  }

  private double radius() {
    return Math.max(2, Math.max(width, height) / 2.0);
  }

  /** The pixels of one level that count, about the object's centre and in its own units. */
  private final class Stencil {
    final float[] xs;
    final float[] ys;
    final float[] values;

    /** How each value changes with a move right, a move down, and growth. */
    final float[][] slopes;

    final double[][] normal = new double[3][3];
    final int count;

    Stencil(Raster level, @Nullable Raster mask) {
      xs = new float[level.area()];
      ys = new float[level.area()];
      values = new float[level.area()];
      slopes = new float[3][level.area()];
      float stepX = (float) width / level.width();
      float stepY = (float) height / level.height();
      int n = 0;
      // The border is blurred with what a scene has there, which is not known.
      for (int y = 1; y < level.height() - 1; y++) {
        for (int x = 1; x < level.width() - 1; x++) {
          if (mask == null || mask.at(x, y) >= Template.COUNTED) {
            xs[n] = (x + 0.5f) * stepX - width / 2f;
            ys[n] = (y + 0.5f) * stepY - height / 2f;
            values[n] = level.at(x, y);
            slopes[0][n] = (level.at(x + 1, y) - level.at(x - 1, y)) / (2 * stepX);
            slopes[1][n] = (level.at(x, y + 1) - level.at(x, y - 1)) / (2 * stepY);
            slopes[2][n] = (float) ((slopes[0][n] * xs[n] + slopes[1][n] * ys[n]) / radius());
            n++;
          }
        }
      }
      count = n;
      double spread = standardise(values);
      for (float[] slope : slopes) {
        // What light or contrast could explain as well is no evidence of a move.
        double size = standardise(slope) / spread;
        double likeContrast = dot(slope, values);
        for (int i = 0; i < count; i++) {
          slope[i] = (float) (size * (slope[i] - likeContrast * values[i]));
        }
      }
      for (int i = 0; i < 9; i++) {
        normal[i / 3][i % 3] = dot(slopes[i / 3], slopes[i % 3]);
      }
      double damping = DAMPING * (normal[0][0] + normal[1][1]) / 2;
      for (int i = 0; i < 3; i++) {
        normal[i][i] += damping;
      }
    }

    /** Also standardises what was seen. */
    double correlation(float[] seen) {
      standardise(seen);
      return dot(seen, values);
    }

    /** How far the standardised pixels are ahead of the object, by Cramer's rule. */
    double[] move(float[] seen) {
      double[] pull = {dot(slopes[0], seen), dot(slopes[1], seen), dot(slopes[2], seen)};
      double whole = determinant(normal[0], normal[1], normal[2]);
      return new double[] {
        determinant(pull, normal[1], normal[2]) / whole,
        determinant(normal[0], pull, normal[2]) / whole,
        determinant(normal[0], normal[1], pull) / whole
      };
    }

    /** Gives the values a mean of 0 and a length of 1, and returns the length that they had. */
    private double standardise(float[] pixels) {
      double sum = 0;
      for (int i = 0; i < count; i++) {
        sum += pixels[i];
      }
      float mean = (float) (sum / count);
      for (int i = 0; i < count; i++) {
        pixels[i] -= mean;
      }
      float length = (float) Math.sqrt(dot(pixels, pixels)) + 1e-3f;
      for (int i = 0; i < count; i++) {
        pixels[i] /= length;
      }
      return length;
    }

    private double dot(float[] one, float[] other) {
      double sum = 0;
      for (int i = 0; i < count; i++) {
        sum += one[i] * other[i];
      }
      return sum;
    }
  }

  private static double determinant(double[] a, double[] b, double[] c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1])
        - a[1] * (b[0] * c[2] - b[2] * c[0])
        + a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
}
