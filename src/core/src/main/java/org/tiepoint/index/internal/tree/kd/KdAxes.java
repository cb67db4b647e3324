package org.tiepoint.index.internal.tree.kd;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.tree.split.Axes;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.PrincipalAxes;
import org.tiepoint.kernel.internal.simd.KernelSet;

/** Single coordinates: the rows' own, or those along their leading principal axes. */
final class KdAxes implements Axes {
  private static final int CANDIDATES = 5;

  /** Splits go to axes of high variance, so the trailing ones would never be drawn. */
  private static final int PRINCIPAL_AXES = 48;

  private final int dimensions;

  /** Empty where the rows are not rotated. */
  private final float[] rotation;

  private final int count;

  private KdAxes(int dimensions, float[] rotation) {
    this.dimensions = dimensions;
    this.rotation = rotation;
    this.count = isAligned() ? dimensions : rotation.length / dimensions;
  }

  static Axes own(MetricSpace space) {
    return new KdAxes(space.dimensions(), new float[0]);
  }

  static Axes principal(MetricSpace space, SplittableRandom random) {
    int dimensions = space.dimensions();
    float[][] axes =
        PrincipalAxes.of(space, 1024, Math.min(dimensions, PRINCIPAL_AXES), 10, random);
    float[] rotation = new float[axes.length * dimensions];
    for (int axis = 0; axis < axes.length; axis++) {
      System.arraycopy(axes[axis], 0, rotation, axis * dimensions, dimensions);
    }
    return new KdAxes(dimensions, rotation);
  }

  static Axes read(Input in, MetricSpace space) {
    return new KdAxes(space.dimensions(), in.readFloats(Input.ANY));
  }

  @Override
  public void write(Output out) {
    out.writeFloats(rotation);
  }

  /** The last coordinate is always zero, and is the second of every direction. */
  @Override
  public int size() {
    return count + 1;
  }

  @Override
  public boolean isAligned() {
    return rotation.length == 0;
  }

  @Override
  public void project(MetricSpace space, int row, float[] scratch, float[] into, int at) {
    if (isAligned()) {
      space.coordinates(row, into, at);
      return;
    }
    space.coordinates(row, scratch, 0);
    for (int axis = 0; axis < count; axis++) {
      into[at + axis] = rotated(scratch, axis);
    }
  }

  @Override
  public float along(MetricSpace space, int row, float[] scratch, Direction direction) {
    if (isAligned()) {
      return space.coordinate(row, direction.first());
    }
    space.coordinates(row, scratch, 0);
    return rotated(scratch, direction.first());
  }

  private float rotated(float[] point, int axis) {
    return KernelSet.CHOSEN.dot(point, 0, rotation, axis * dimensions, dimensions);
  }

  /** With few dimensions, five candidates would include axes that barely vary. */
  @Override
  public Direction choose(float[] table, int[] starts, SplittableRandom random) {
    float[] variances = Axes.variances(table, starts, count);
    int[] best = Axes.largest(variances, 0, count, CANDIDATES);
    int useful = 1;
    while (useful < best.length && variances[best[useful]] > variances[best[0]] / 16) {
      useful++;
    }
    return new Direction(best[random.nextInt(useful)], count);
  }
}
