package org.tiepoint.kernel.internal.quantize;

import java.util.SplittableRandom;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;

/**
 * The leading principal axes of a sample, by orthogonal iteration. A few rounds find the leading
 * subspace in a fraction of the time of a full decomposition, which would dwarf a pair's search.
 */
public final class PrincipalAxes {
  /** The covariance matrix grows with the square of this. */
  public static final int MAX_DIMENSIONS = 2048;

  private static final Kernels KERNELS = KernelSet.CHOSEN;

  private PrincipalAxes() {}

  /** Returns {@code count} orthonormal rows; those beyond the rank of the sample are zero. */
  public static float[] of(
      float[] points, int width, int count, int rounds, SplittableRandom random) {
    if (width > MAX_DIMENSIONS) {
      throw new IllegalArgumentException(
          "principal axes are limited to "
              + MAX_DIMENSIONS
              + " dimensions, but the descriptors have "
              + width);
    }
    float[] covariance = covariance(points, width);
    float[] axes = new float[count * width];
    for (int i = 0; i < axes.length; i++) {
      axes[i] = (float) random.nextDouble(-1, 1);
    }
    float[] next = new float[width];
    for (int round = 0; round < rounds; round++) {
      for (int axis = 0; axis < count; axis++) {
        for (int d = 0; d < width; d++) {
          next[d] = KERNELS.dot(covariance, d * width, axes, axis * width, width);
        }
        orthonormalise(next, axes, axis);
      }
    }
    return axes;
  }

  private static void orthonormalise(float[] vector, float[] axes, int earlier) {
    int width = vector.length;
    float before = KERNELS.dot(vector, 0, vector, 0, width);
    for (int at = 0; at < earlier * width; at += width) {
      float along = KERNELS.dot(vector, 0, axes, at, width);
      for (int d = 0; d < width; d++) {
        vector[d] -= along * axes[at + d];
      }
    }
    float after = KERNELS.dot(vector, 0, vector, 0, width);
    float factor = after > 1e-9f * before && after > 1e-30f ? (float) (1 / Math.sqrt(after)) : 0;
    for (int d = 0; d < width; d++) {
      axes[earlier * width + d] = vector[d] * factor;
    }
  }

  /** Up to a factor: values are scaled to at most one, so that nothing overflows. */
  private static float[] covariance(float[] points, int width) {
    int count = points.length / width;
    double[] mean = new double[width];
    for (int at = 0; at < points.length; at += width) {
      for (int d = 0; d < width; d++) {
        mean[d] += points[at + d];
      }
    }
    float largest = Float.MIN_NORMAL;
    for (float value : points) {
      largest = Math.abs(value) > largest ? Math.abs(value) : largest;
    }
    float[] columns = new float[points.length];
    for (int d = 0; d < width; d++) {
      double centre = mean[d] / count;
      double factor = 0.5 / largest;
      for (int i = 0; i < count; i++) {
        columns[d * count + i] = (float) ((points[i * width + d] - centre) * factor);
      }
    }
    float[] covariance = new float[width * width];
    for (int a = 0; a < width; a++) {
      for (int b = 0; b <= a; b++) {
        float product = KERNELS.dot(columns, a * count, columns, b * count, count);
        covariance[a * width + b] = product;
        covariance[b * width + a] = product;
      }
    }
    return covariance;
  }
}
