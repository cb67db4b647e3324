package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelHints;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * Turns rows into {@link Points} along their principal axes. Up to rounding, two points are no
 * further apart than their rows, so a score can rule a row out but never in.
 */
public final class Projection {
  /** What rounding adds to the variance of a difference, along each axis. */
  public static final float ROUNDING_VARIANCE = 0.2f;

  /** The radius of the projected points. It leaves room for the errors of rounding. */
  private static final int RADIUS = 118;

  /** Products are taken to 256ths of a coordinate, which with the radius fills their 16 bits. */
  private static final int FRACTION_BITS = 8;

  /** What turns a sum of products into a coordinate, which is its highest byte. */
  static final int SHIFT = 16 + FRACTION_BITS, HALF = 1 << (SHIFT - 1);

  /** Rows are rounded at this radius. A larger one would leave the axes fewer digits. */
  private static final int ROW_RADIUS = 512;

  /** Bytes within these radii are taken as they are. */
  private static final int LEAST_BYTE_RADIUS = 128, MOST_BYTE_RADIUS = 1024;

  /** A sample seldom holds the farthest rows. */
  private static final double MARGIN = 1.05;

  /** The rounds of orthogonal iteration. A third would cost more than it saves the search. */
  private static final int ROUNDS = 2;

  final float[] centre;

  /** Converts the units of the rows to those in which they are rounded. */
  final float scale;

  /** The radius of the rows once they are scaled. */
  final float radius;

  /** Each axis as words that multiply those of a row. */
  final int[] axes;

  /** The same as {@code [word][axis]}, for too few rows to fill the lanes. */
  private final int[][] axesInLanes;

  /** Added before rounding, or a row of equal values would err along one principal axis. */
  final float[] dither;

  final int components;

  /** Whether bytes need no rounding. */
  final boolean takesBytes;

  private Projection(float[] centre, float scale, float radius, int components, int[] axes) {
    this.centre = centre;
    this.scale = scale;
    this.radius = radius;
    this.components = components;
    this.axes = axes;
    this.axesInLanes = PointTable.room(axes.length / components, components);
    for (int i = 0; i < axes.length; i++) {
      axesInLanes[i % axesInLanes.length][i / axesInLanes.length] = axes[i];
    }
    this.dither = new float[centre.length];
    for (int d = 0; d < dither.length; d++) {
      dither[d] = (float) (d * 157 % 255 - 127) / 256;
    }
    boolean whole = scale == 1;
    for (float coordinate : centre) {
      whole &= coordinate == (float) ((int) coordinate & 0xFF);
    }
    this.takesBytes = whole;
  }

  /** Takes a multiple of {@link Points#GROUP} axes from a sample of so many rows. */
  public static Projection fit(
      MetricSpace space, int components, int sample, SplittableRandom random, Workers workers) {
    Ball ball = Ball.around(space, random);
    float[] centre = ball.centre().clone();
    float scale = 1;
    float radius = (float) (MARGIN * ball.radius());
    if (space.isBinary()) {
      Arrays.fill(centre, 0);
      radius = (float) Math.sqrt(centre.length);
    } else if (space.rows() instanceof ByteRows
        && radius >= LEAST_BYTE_RADIUS
        && radius <= MOST_BYTE_RADIUS) {
      for (int d = 0; d < centre.length; d++) {
        centre[d] = (float) Math.rint(centre[d]);
      }
    } else {
      scale = ball.scaleTo(ROW_RADIUS / MARGIN);
      radius = ROW_RADIUS;
    }
    int count = Math.min(components, centre.length);
    float[][] axes = PrincipalAxes.of(space, ball, sample, count, ROUNDS, random, workers);
    int[] words = new int[components * RowRounder.words(space)];
    for (int axis = 0; axis < count; axis++) {
      round(space, axes[axis], (RADIUS << FRACTION_BITS) / radius, words, axis);
    }
    return new Projection(centre, scale, radius, components, words);
  }

  private static void round(MetricSpace space, float[] axis, float length, int[] into, int number) {
    int first = number * RowRounder.words(space);
    int apart = RowRounder.halvesApart(space);
    for (int d = 0; d < axis.length; d++) {
      // The halves are swapped, so that both wanted products land in the high one.
      int shift = (d & apart) == 0 ? 16 : 0;
      into[first + RowRounder.wordOf(d, apart)] += Math.round(axis[d] * length) << shift;
    }
  }

  public int dimensions() {
    return centre.length;
  }

  public int components() {
    return components;
  }

  /** The squared distance between points that a raw distance of one amounts to, at most. */
  public float squarePerRaw() {
    float unit = scale * RADIUS / radius;
    return unit * unit;
  }

  public Points project(MetricSpace space, int[] rows, Workers workers) {
    Points points = new Points(rows.length, components);
    if (rows.length < KernelHints.fewestLanes()) {
      projectOneByOne(space, rows, points);
      return points;
    }
    workers.ranges(
        rows.length,
        400,
        1 << 14,
        new Workers.Range() {
          @Override
          public void run(int from, int to) {
            new Projector(Projection.this, space, to - from).project(rows, from, to, points);
          }
        });
    return points;
  }

  /** Gives the same points as a {@link Projector}. */
  private void projectOneByOne(MetricSpace space, int[] rows, Points into) {
    RowRounder rounder = new RowRounder(this, space);
    int stride = axesInLanes.length;
    // Kernels need room for an even number of rows.
    int[] words = new int[2 * stride], starts = {HALF, HALF};
    int[][] sums = PointTable.room(2, components);
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(rounder.round(rows[i]), 0, words, 0, stride);
      KernelSet.CHOSEN.productTile(axesInLanes, components, words, stride, starts, 1, sums);
      for (int axis = 0; axis < components; axis++) {
        sums[0][axis] >>= SHIFT;
      }
      into.set(i, sums[0]);
    }
  }

  public static Projection read(Input in, MetricSpace space) {
    float[] centre = in.readFloats(space.dimensions());
    float scale = in.readFloat();
    float radius = in.readFloat();
    int components = in.readInt(Points.GROUP, 512, "number of components");
    Input.check(components % Points.GROUP == 0, "number of components");
    return new Projection(
        centre, scale, radius, components, in.readInts(components * RowRounder.words(space)));
  }

  public void write(Output out) {
    out.writeFloats(centre);
    out.writeFloat(scale);
    out.writeFloat(radius);
    out.writeInt(components);
    out.writeInts(axes);
  }
}
