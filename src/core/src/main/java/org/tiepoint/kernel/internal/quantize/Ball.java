package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** Where most rows lie. Rows far from the rest are left outside, or they would set the scale. */
record Ball(float[] centre, double radius) {
  private static final int SAMPLE = 96;

  /** A row is far from the rest at so many times the median distance from the centre. */
  private static final int MEDIANS = 4;

  static Ball around(MetricSpace space, SplittableRandom random) {
    int width = space.dimensions();
    float[] sample = space.coordinates(Ids.sample(space.usable(), SAMPLE, random));
    double[] radii = new double[sample.length / width];
    float[] centre = meanWithin(sample, radii, 0);
    double median = measure(sample, centre, radii);
    if (largestWithin(radii, Double.POSITIVE_INFINITY) > MEDIANS / 2.0 * median) {
      // Far rows drag the mean towards them, but not that of the nearer half.
      median = measure(sample, meanWithin(sample, radii, median), radii);
      centre = meanWithin(sample, radii, farthest(median));
      median = measure(sample, centre, radii);
    }
    return new Ball(centre, largestWithin(radii, farthest(median)));
  }

  /** Where most rows are copies of one, no row counts as far. */
  private static double farthest(double median) {
    return median > 0 ? MEDIANS * median : Double.POSITIVE_INFINITY;
  }

  private static double largestWithin(double[] radii, double farthest) {
    double largest = 0;
    for (double radius : radii) {
      largest = radius > largest && radius <= farthest ? radius : largest;
    }
    return largest;
  }

  private static float[] meanWithin(float[] points, double[] radii, double farthest) {
    double[] sums = new double[points.length / radii.length];
    int count = 0;
    for (int i = 0; i < radii.length; i++) {
      if (radii[i] <= farthest) {
        count++;
        add(points, i * sums.length, sums);
      }
    }
    float[] mean = new float[sums.length];
    for (int d = 0; d < sums.length; d++) {
      mean[d] = (float) (sums[d] / count);
    }
    return mean;
  }

  private static void add(float[] points, int at, double[] sums) {
    for (int d = 0; d < sums.length; d++) {
      sums[d] += points[at + d];
    }
  }

  /** Fills in the distance of each point from the centre, and returns their median. */
  private static double measure(float[] points, float[] centre, double[] radii) {
    for (int i = 0; i < radii.length; i++) {
      radii[i] = distance(points, i * centre.length, centre);
    }
    double[] sorted = radii.clone();
    Arrays.sort(sorted);
    return sorted[sorted.length / 2];
  }

  /** Sums in doubles, which no float overflows. */
  private static double distance(float[] points, int at, float[] centre) {
    double sum = 0;
    for (int d = 0; d < centre.length; d++) {
      double gap = (double) points[at + d] - centre[d];
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }

  /** The factor that gives the ball this radius, kept to where its square is a float. */
  float scaleTo(double wanted) {
    return (float) Math.min(1e15, Math.max(1e-18, wanted / radius));
  }

  /**
   * A row less the centre, times the scale. One beyond the radius moves in to it, which brings no
   * two rows further apart.
   */
  static void place(
      MetricSpace space, int row, float[] centre, float scale, float radius, float[] into) {
    space.coordinates(row, into, 0);
    shiftAndScale(into, centre, scale);
    if (!(PrincipalAxes.dot(into, into) <= radius * radius)) {
      space.coordinates(row, into, 0);
      double factor = radius / distance(into, 0, centre);
      for (int d = 0; d < centre.length; d++) {
        into[d] = (float) (((double) into[d] - centre[d]) * factor);
      }
    }
  }

  private static void shiftAndScale(float[] point, float[] centre, float scale) {
    for (int d = 0; d < centre.length; d++) {
      point[d] = (point[d] - centre[d]) * scale;
    }
  }
}
