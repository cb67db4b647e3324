package org.tiepoint.cli.internal.images;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The values of an image that become black and white. */
record ToneRange(double black, double white) {
  /** Hot and dead pixels are fewer than one in so many. */
  private static final int PIXELS_PER_OUTLIER = 1000;

  /** A hot spot covers less than one part in so many. */
  private static final int PARTS_PER_SPOT = 10;

  /** The range in which the picture lies, from a sample of its pixels. */
  static ToneRange of(float[] sample) {
    double[] values = sorted(sample);
    if (values.length == 0) {
      return new ToneRange(0, 0);
    }
    int last = values.length - 1;
    int tail = values.length / PIXELS_PER_OUTLIER;
    return values[tail] < values[last - tail]
        ? within(values, tail, last - tail)
        : within(values, 0, last);
  }

  /** The range of all but the hot and dead pixels of a sample, which must have some. */
  static ToneRange withoutOutliers(float[] sample) {
    double[] values = sorted(sample);
    int tail = values.length / PIXELS_PER_OUTLIER;
    return new ToneRange(values[tail], values[values.length - 1 - tail]);
  }

  private static double[] sorted(float[] sample) {
    double[] values =
        IntStream.range(0, sample.length)
            .mapToDouble(i -> sample[i])
            .filter(Double::isFinite)
            .toArray();
    Arrays.sort(values);
    return values;
  }

  /**
   * Leaves out what lies beyond a wide gap in the sorted values, if it is a fill for "no data",
   * such as -9999, or a small spot. Either would squeeze the picture into a few greys.
   */
  private static ToneRange within(double[] values, int first, int last) {
    ToneRange whole = new ToneRange(values[first], values[last]);
    for (int i = first; i < last; i++) {
      if (values[i + 1] - values[i] > whole.span() / 2) {
        double lower = values[i] - values[first];
        double upper = values[last] - values[i + 1];
        int spot = (last - first) / PARTS_PER_SPOT;
        if (lower < upper && (lower == 0 || i - first < spot)) {
          return within(values, i + 1, last);
        } else if (upper < lower && (upper == 0 || last - i < spot)) {
          return within(values, first, i);
        }
      }
    }
    return whole;
  }

  double span() {
    return white - black;
  }
}
