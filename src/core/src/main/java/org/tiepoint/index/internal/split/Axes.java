package org.tiepoint.index.internal.split;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Output;
import org.tiepoint.kernel.internal.Space;

/** The directions that a split forest may split along, and how a node chooses among them. */
public interface Axes {
  /** A node splits on {@code sum(coordinate[first], coordinate[second])}. */
  record Direction(int first, int second) {}

  /** The length of a projected point. */
  int size();

  /** Writes all coordinates of a row; {@code scratch} has room for the row's dimensions. */
  void project(Space space, int row, float[] scratch, float[] into, int at);

  /** The position of one row along a direction, equal to the sum of its two coordinates. */
  float along(Space space, int row, float[] scratch, Direction direction);

  /** Picks a direction for the projected points that start at {@code starts} in {@code table}. */
  Direction choose(float[] table, int[] starts, SplittableRandom random);

  /** Whether directions are the rows' own coordinates, so that cells bound true distances. */
  boolean isAligned();

  void write(Output out);

  /** The variance of each of the first {@code count} coordinates, up to a common factor. */
  static float[] variances(float[] table, int[] starts, int count) {
    float[] origin = Arrays.copyOfRange(table, starts[0], starts[0] + count);
    float[] point = new float[count];
    float[] sums = new float[count];
    float[] squares = new float[count];
    for (int start : starts) {
      System.arraycopy(table, start, point, 0, count);
      for (int d = 0; d < count; d++) {
        float offset = point[d] - origin[d];
        sums[d] += offset;
        squares[d] += offset * offset;
      }
    }
    for (int d = 0; d < count; d++) {
      squares[d] -= sums[d] * sums[d] / (float) starts.length;
    }
    return squares;
  }

  /** The positions of the largest values in {@code from..to}, largest first. */
  static int[] largest(float[] values, int from, int to, int count) {
    int[] best = new int[Math.min(count, to - from)];
    int held = 0;
    for (int i = from; i < to; i++) {
      int at = held < best.length ? held++ : held;
      for (; at > 0 && values[best[at - 1]] < values[i]; at--) {
        if (at < best.length) {
          best[at] = best[at - 1];
        }
      }
      if (at < best.length) {
        best[at] = i;
      }
    }
    return best;
  }
}
