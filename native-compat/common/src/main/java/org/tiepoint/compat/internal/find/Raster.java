package org.tiepoint.compat.internal.find;

import org.jspecify.annotations.Nullable;

/** One channel of an image, a byte a pixel, row by row. Nothing changes it once it is filled. */
public record Raster(int width, int height, byte[] values) {
  static final int WHITE = 255;

  Raster(int width, int height) {
    this(width, height, new byte[width * height]);
  }

  int area() {
    return values.length;
  }

  int at(int index) {
    return values[index] & WHITE;
  }

  int at(int x, int y) {
    return at(y * width + x);
  }

  /** Interpolated. The first pixel spans 0 to 1, and the border repeats. */
  float sample(double x, double y) {
    float u = (float) Math.max(0, Math.min(width - 1, x - 0.5));
    float v = (float) Math.max(0, Math.min(height - 1, y - 0.5));
    int left = (int) u;
    int top = (int) v;
    int at = top * width + left;
    int right = left + 1 < width ? 1 : 0;
    int down = top + 1 < height ? width : 0;
    float upper = at(at) + (u - left) * (at(at + right) - at(at));
    float lower = at(at + down) + (u - left) * (at(at + down + right) - at(at + down));
    return upper + (v - top) * (lower - upper);
  }

  Raster cropped(Box box) {
    if (box.width() == width && box.height() == height) {
      return this;
    }
    Raster part = new Raster(box.width(), box.height());
    for (int y = 0; y < part.height; y++) {
      System.arraycopy(
          values, (box.top() + y) * width + box.left(), part.values, y * part.width, part.width);
    }
    return part;
  }

  Raster mirrored() {
    Raster mirror = new Raster(width, height);
    for (int row = 0; row < values.length; row += width) {
      for (int x = 0; x < width; x++) {
        mirror.values[row + x] = values[row + width - 1 - x];
      }
    }
    return mirror;
  }

  /** White where this is at least so bright, and black elsewhere. */
  Raster atLeast(int level) {
    Raster mask = new Raster(width, height);
    for (int i = 0; i < values.length; i++) {
      mask.values[i] = (byte) (at(i) >= level ? WHITE : 0);
    }
    return mask;
  }

  /** The sum of the steps between neighbours. */
  long variation() {
    long sum = 0;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        sum +=
            Math.abs(at(x, y) - at(Math.max(0, x - 1), y))
                + Math.abs(at(x, y) - at(x, Math.max(0, y - 1)));
      }
    }
    return sum;
  }

  /** The sum of the squared differences from the mean, of the pixels that a mask leaves in. */
  double energy(@Nullable Raster mask) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < values.length; i++) {
      if (mask == null || mask.at(i) > 0) {
        count++;
        sum += at(i);
        squares += at(i) * at(i);
      }
    }
    return count == 0 ? 0 : squares - sum * (sum / count);
  }

  int countAtLeast(int level) {
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      count += at(i) >= level ? 1 : 0;
    }
    return count;
  }
}
