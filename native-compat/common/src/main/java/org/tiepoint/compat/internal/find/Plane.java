package org.tiepoint.compat.internal.find;

import java.util.Arrays;

/** A small image of floats, for the sums that compare an object with a place. */
record Plane(int width, int height, float[] values) {
  /** A pixel's value from its index. */
  interface Formula {
    double at(int index);
  }

  Plane(int width, int height) {
    this(width, height, new float[width * height]);
  }

  int area() {
    return values.length;
  }

  float at(int index) {
    return values[index];
  }

  /** The border repeats. */
  float at(int x, int y) {
    return values[
        Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x))];
  }

  /** A plane of the same size. */
  Plane with(Formula formula) {
    Plane result = new Plane(width, height);
    for (int i = 0; i < values.length; i++) {
      result.values[i] = (float) formula.at(i);
    }
    return result;
  }

  /** The mean of a formula, with this plane as the weights; 0 if there are none. */
  double mean(Formula formula) {
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < values.length; i++) {
      if (values[i] > 0) {
        sum += values[i] * formula.at(i);
        weights += values[i];
      }
    }
    return weights > 0 ? sum / weights : 0;
  }

  /** The value that this share of a formula's stay under, where this plane is positive; or 0. */
  double quantile(double share, Formula formula) {
    float[] chosen = new float[values.length];
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      if (values[i] > 0) {
        chosen[count++] = (float) formula.at(i);
      }
    }
    Arrays.sort(chosen, 0, count);
    return count == 0 ? 0 : chosen[(int) (share * (count - 1))];
  }

  /** The most of a formula where this plane is positive, and at least 0. */
  double most(Formula formula) {
    double most = 0;
    for (int i = 0; i < values.length; i++) {
      if (values[i] > 0) {
        most = Math.max(most, formula.at(i));
      }
    }
    return most;
  }

  double sum() {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return sum;
  }

  /** With zeros in its outermost pixels. */
  Plane withoutBorder() {
    Plane result = new Plane(width, height);
    for (int y = 1; y < height - 1; y++) {
      System.arraycopy(values, y * width + 1, result.values, y * width + 1, width - 2);
    }
    return result;
  }

  /** The change per pixel in a direction. */
  Plane slope(int dx, int dy) {
    Plane result = new Plane(width, height);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        result.values[y * width + x] = (at(x + dx, y + dy) - at(x - dx, y - dy)) / 2;
      }
    }
    return result;
  }

  /** Each pixel interpolated from so far to the right and below. */
  Plane shifted(Plane right, Plane down) {
    Plane result = new Plane(width, height);
    for (int y = 0, i = 0; y < height; y++) {
      for (int x = 0; x < width; x++, i++) {
        float u = x + right.values[i];
        float v = y + down.values[i];
        int left = (int) Math.floor(u);
        int top = (int) Math.floor(v);
        float upper = at(left, top) + (u - left) * (at(left + 1, top) - at(left, top));
        float lower = at(left, top + 1) + (u - left) * (at(left + 1, top + 1) - at(left, top + 1));
        result.values[i] = upper + (v - top) * (lower - upper);
      }
    }
    return result;
  }

  /** Under a Gaussian, with zeros beyond the border. */
  Plane blurred(double sigma) {
    int radius = (int) Math.ceil(2 * sigma);
    float[] kernel = new float[2 * radius + 1];
    double sum = 0;
    for (int i = -radius; i <= radius; i++) {
      kernel[i + radius] = (float) StrictMath.exp(-i * i / (2 * sigma * sigma));
      sum += kernel[i + radius];
    }
    float[] across = new float[values.length];
    float[] result = new float[values.length];
    for (int d = -radius; d <= radius; d++) {
      float weight = (float) (kernel[d + radius] / sum);
      for (int row = 0; row < values.length; row += width) {
        for (int i = row + Math.max(0, -d), end = row + Math.min(width, width - d); i < end; i++) {
          across[i] += weight * values[i + d];
        }
      }
    }
    for (int d = -radius; d <= radius; d++) {
      float weight = (float) (kernel[d + radius] / sum);
      int step = d * width;
      for (int i = Math.max(0, -step), end = values.length - Math.max(0, step); i < end; i++) {
        result[i] += weight * across[i + step];
      }
    }
    return new Plane(width, height, result);
  }

  /** Under a Gaussian in which pixels count by their weights. */
  Plane blurred(double sigma, Plane weights) {
    Plane sums = with(i -> values[i] * weights.values[i]).blurred(sigma);
    Plane totals = weights.blurred(sigma);
    return with(i -> totals.values[i] > 0 ? sums.values[i] / totals.values[i] : values[i]);
  }

  /** The most within so many pixels of each. */
  Plane dilated(int radius) {
    float[] across = values.clone();
    for (int d = -radius; d <= radius; d++) {
      for (int row = 0; row < values.length; row += width) {
        for (int i = row + Math.max(0, -d), end = row + Math.min(width, width - d); i < end; i++) {
          across[i] = Math.max(across[i], values[i + d]);
        }
      }
    }
    float[] result = across.clone();
    for (int step = -radius * width; step <= radius * width; step += width) {
      for (int i = Math.max(0, -step), end = values.length - Math.max(0, step); i < end; i++) {
        result[i] = Math.max(result[i], across[i + step]);
      }
    }
    return new Plane(width, height, result);
  }

  /** The highest within so many pixels that have weight; minus infinity where none has. */
  Plane highest(int radius, Plane weights) {
    return with(i -> weights.values[i] > 0 ? values[i] : Float.NEGATIVE_INFINITY).dilated(radius);
  }

  /** Likewise the lowest; infinity where none has weight. */
  Plane lowest(int radius, Plane weights) {
    Plane negated = with(i -> -values[i]).highest(radius, weights);
    return with(i -> -negated.values[i]);
  }

  /** The highest less the lowest. */
  Plane range(int radius, Plane weights) {
    Plane high = highest(radius, weights);
    Plane low = lowest(radius, weights);
    return with(i -> Math.max(0, high.values[i] - low.values[i]));
  }
}
