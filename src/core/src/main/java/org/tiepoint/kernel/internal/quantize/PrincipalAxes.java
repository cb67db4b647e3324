package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.LaneLoops;

/**
 * The leading principal axes of a sample, by orthogonal iteration. A few rounds find the leading
 * subspace in a fraction of the time of a full decomposition, which would dwarf a pair's search.
 */
public final class PrincipalAxes implements Workers.Range {
  /** Rows are combined this many at a time, so both tables are padded to a multiple. */
  private static final int GROUP = 4;

  /**
   * The share of an axis that must survive a pass. Errors compound from one axis to the next, and
   * those of the last round would stretch distances.
   */
  private static final float KEPT_BEFORE = 1e-3f, KEPT_AT_LAST = 0.5f;

  /** The sample of wide rows is cut down to this. */
  private static final int MOST_VALUES = 1 << 21;

  private final float[][] byRow;
  private final float[][] byColumn;
  private final int rows;
  private final float[][] axes;

  private PrincipalAxes(float[][] points, int count) {
    axes = new float[padded(count)][points[0].length];
    rows = points.length;
    byRow = Arrays.copyOf(points, padded(rows));
    Arrays.fill(byRow, rows, byRow.length, new float[points[0].length]);
    byColumn = new float[padded(points[0].length)][byRow.length];
    float[] mean = new float[points[0].length];
    for (float[] point : points) {
      add(point, 1f / (float) rows, mean);
    }
    for (int row = 0; row < rows; row++) {
      add(mean, -1, byRow[row]);
      transpose(row);
    }
  }

  private static int padded(int count) {
    return (count + GROUP - 1) / GROUP * GROUP;
  }

  private void transpose(int row) {
    float[] point = byRow[row];
    for (int d = 0; d < point.length; d++) {
      byColumn[d][row] = point[d];
    }
  }

  /**
   * Returns {@code count} orthonormal axes; those beyond the rank of the sample are zero.
   *
   * @param points at least one, of a length that cubing does not overflow; they are changed
   */
  private static float[][] of(float[][] points, int count, int rounds, Workers workers) {
    PrincipalAxes sample = new PrincipalAxes(points, count);
    float[][] axes = sample.axes;
    for (int axis = 0; axis < count; axis++) {
      axes[axis] = sample.start(axis, count);
    }
    for (int round = 0; round < rounds; round++) {
      workers.ranges(count, 16, count, sample);
      for (int axis = 0; axis < count; axis++) {
        orthonormalise(axes, axis, round == rounds - 1 ? KEPT_AT_LAST : KEPT_BEFORE);
      }
    }
    return Arrays.copyOf(axes, count);
  }

  /** The sum of a share of the points, so that every point counts however many others are alike. */
  private float[] start(int axis, int count) {
    float[] sum = new float[byRow[0].length];
    for (int row = axis; row < rows; row += count) {
      add(byRow[row], 1 + (float) row / (float) rows, sum);
    }
    return sum;
  }

  /**
   * Multiplies some axes by the covariance matrix, which is never formed: it grows with the square
   * of the width.
   */
  @Override
  public void run(int from, int to) {
    float[] along = new float[byRow.length];
    float[] factors = new float[byColumn.length];
    for (int axis = from; axis < to; axis++) {
      System.arraycopy(axes[axis], 0, factors, 0, axes[axis].length);
      combine(byColumn, factors, along);
      combine(byRow, along, axes[axis]);
    }
  }

  private static void combine(float[][] table, float[] factors, float[] into) {
    Arrays.fill(into, 0);
    for (int first = 0; first < table.length; first += GROUP) {
      LaneLoops.addFour(table, factors, first, into);
    }
  }

  private static void add(float[] terms, float factor, float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += terms[i] * factor;
    }
  }

  /** Where much of an axis cancels, the rest holds magnified errors, and is treated again. */
  private static void orthonormalise(float[][] axes, int number, float leastKept) {
    float[] axis = axes[number];
    float[] factors = new float[axes.length];
    normalise(axis);
    for (int pass = 0; pass < 4; pass++) {
      for (int first = 0; first < number; first += GROUP) {
        for (int earlier = first; earlier < Math.min(number, first + GROUP); earlier++) {
          factors[earlier] = -dot(axis, axes[earlier]);
        }
        LaneLoops.addFour(axes, factors, first, axis);
      }
      if (normalise(axis) > leastKept) {
        return;
      }
    }
    Arrays.fill(axis, 0);
  }

  /** Returns the length that it had. */
  private static float normalise(float[] axis) {
    float length = (float) Math.sqrt(dot(axis, axis));
    float factor = length > 1e-15 ? 1 / length : 0;
    for (int d = 0; d < axis.length; d++) {
      axis[d] *= factor;
    }
    return length;
  }

  static float dot(float[] a, float[] b) {
    float p = 0, q = 0, r = 0, s = 0;
    int d = 0;
    for (; d < (a.length & -4); d += 4) {
      p += a[d] * b[d];
      q += a[d + 1] * b[d + 1];
      r += a[d + 2] * b[d + 2];
      s += a[d + 3] * b[d + 3];
    }
    for (; d < a.length; d++) {
      p += a[d] * b[d];
    }
    return (p + q) + (r + s);
  }

  /** Returns the axes of some rows of a space, about its {@link Ball}. */
  public static float[][] of(
      MetricSpace space, int sampleSize, int count, int rounds, SplittableRandom random) {
    return of(space, Ball.around(space, random), sampleSize, count, rounds, random, Workers.SERIAL);
  }

  static float[][] of(
      MetricSpace space,
      Ball ball,
      int sampleSize,
      int count,
      int rounds,
      SplittableRandom random,
      Workers workers) {
    int[] rows =
        Ids.sample(space.usable(), Math.min(sampleSize, MOST_VALUES / space.dimensions()), random);
    float[][] points = new float[rows.length][space.dimensions()];
    float scale = ball.scaleTo(1);
    for (int i = 0; i < rows.length; i++) {
      Ball.place(space, rows[i], ball.centre(), scale, 1, points[i]);
    }
    return of(points, count, rounds, workers);
  }
}
