package org.tiepoint.kernel.internal;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Input;
import org.tiepoint.data.internal.Output;

/** Projects grid codes onto principal axes, as a tile against the axes. */
final class Projection {
  private static final int SAMPLE = 384;

  private final Codes axes;
  private final Panel axisPanel;

  /** Axes are stored as grid points, so each has its own rounded length. */
  private final float[] inverseLengths;

  private final int[] halfSquaredLengths;

  private Projection(Codes axes) {
    this.axes = axes;
    this.axisPanel = Panel.of(axes);
    this.inverseLengths = new float[axes.count];
    this.halfSquaredLengths = new int[axes.count];
    for (int axis = 0; axis < axes.count; axis++) {
      halfSquaredLengths[axis] = GridCodes.halfSquaredNorm(axes, axis);
      inverseLengths[axis] = (float) (1 / Math.sqrt(2.0 * Math.max(1, halfSquaredLengths[axis])));
    }
  }

  static Projection fit(Space space, Rounding rounding, int components, SplittableRandom random) {
    int width = space.dimensions();
    int[] usable = space.usable();
    int[] sample =
        Ids.sample(usable, Math.min(8 * SAMPLE, Math.max(SAMPLE, usable.length / 64)), random);
    float[] directions = PrincipalAxes.of(space.coordinates(sample), width, components, 3, random);
    Codes codes = new Codes(components, GridCodes.strideFor(width));

    int[] point = new int[2 * codes.stride];
    for (int axis = 0; axis < components; axis++) {
      for (int d = 0; d < width; d++) {
        point[rounding.place(d)] =
            Math.round(directions[axis * width + d] * (GridCodes.RADIUS - 2));
      }
      GridCodes.put(point, 0, codes, axis);
    }
    return new Projection(codes);
  }

  static Projection read(Input in, int width) {
    int[] biases = in.readInts(Input.ANY);
    Input.check(biases.length > 0 && biases.length < width, "number of components");
    int stride = GridCodes.strideFor(width);
    return new Projection(new Codes(stride, in.readInts(biases.length * stride), biases));
  }

  void write(Output out) {
    out.writeInts(axes.bias);
    out.writeInts(axes.words);
  }

  int components() {
    return axes.count;
  }

  void apply(Codes full, int count, Codes reduced, int at) {
    // Plain tiles need long lanes, so there the rows make the panel. The scores are the same.
    boolean byAxis = !KernelSet.isVector() && count > 2 * axes.count;
    Sketch.Tiler tiler = KernelSet.CHOSEN::gridTile;
    int[][] scores =
        byAxis
            ? Panel.of(full, Ids.upTo(count)).scoreAll(tiler, axes, axes.count)
            : axisPanel.scoreAll(tiler, full, count);
    int[] point = new int[2 * reduced.stride];
    for (int i = 0; i < count; i++) {
      int own = GridCodes.halfSquaredNorm(full, i);
      for (int axis = 0; axis < axes.count; axis++) {
        int dot = own + halfSquaredLengths[axis] - (byAxis ? scores[axis][i] : scores[i][axis]);
        point[axis] = (int) (dot * inverseLengths[axis] + (GridCodes.LIFT + 0.5f)) - GridCodes.LIFT;
      }
      GridCodes.put(point, full.slack[i], reduced, at + i);
    }
  }
}
