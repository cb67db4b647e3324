package org.tiepoint.kernel.internal.quantize;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.GridCodes;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * Projects grid codes onto principal axes, as a tile against the axes. Axes are grid points whose
 * length is a power of two, so a shift turns a product into a coordinate.
 */
final class Projection {
  private static final int SAMPLE = 320;
  private static final int SHIFT = 7;
  private static final int AXIS_LENGTH = 1 << SHIFT;

  /** Added to every coordinate by the bias of the axes, since scores are unsigned. */
  private static final int OFFSET = 256;

  private final CodeTable axes;

  private Projection(Codes axes) {
    this.axes = new CodeTable(KernelSet.CHOSEN::gridTile, axes);
  }

  static Projection fit(
      MetricSpace space, Rounding rounding, int components, SplittableRandom random) {
    int width = space.dimensions();
    int[] usable = space.usable();
    int[] sample =
        Ids.sample(usable, Math.min(8 * SAMPLE, Math.max(SAMPLE, usable.length / 64)), random);
    float[] directions = PrincipalAxes.of(space.coordinates(sample), width, components, 2, random);
    Codes codes = new Codes(components, GridCodes.strideFor(width));
    int[] point = new int[2 * codes.stride];
    for (int axis = 0; axis < components; axis++) {
      for (int d = 0; d < width; d++) {
        point[rounding.place(d)] = Math.round(directions[axis * width + d] * AXIS_LENGTH);
      }
      GridCodes.put(point, 0, codes, axis);
      codes.bias[axis] =
          GridCodes.biasWithoutNorm(codes, axis) + (OFFSET << SHIFT) + AXIS_LENGTH / 2;
    }
    return new Projection(codes);
  }

  static Projection read(Input in, int width) {
    Codes axes = Codes.read(in, GridCodes.strideFor(width));
    Input.check(axes.count > 0 && axes.count < width, "number of components");
    return new Projection(axes);
  }

  void write(Output out) {
    axes.codes().write(out);
  }

  int components() {
    return axes.count();
  }

  /**
   * @param full holds {@code count} rows whose biases lack their norms
   */
  void apply(Codes full, int count, Codes reduced, int at) {
    int[] point = new int[2 * reduced.stride];
    axes.score(
        full,
        Ids.upTo(count),
        0,
        count,
        (row, scores) -> {
          for (int axis = 0; axis < components(); axis++) {
            point[axis] = (scores[axis] >> SHIFT) - OFFSET;
          }
          GridCodes.put(point, full.slack[row], reduced, at + row);
        });
  }
}
