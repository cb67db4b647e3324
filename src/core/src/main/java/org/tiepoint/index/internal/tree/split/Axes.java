package org.tiepoint.index.internal.tree.split;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** The directions that a split forest may split along, and how a node chooses among them. */
public interface Axes {
  /** A node splits on {@code sum(coordinate[first], coordinate[second])}. */
  record Direction(int first, int second) {}

  /** The length of a projected point. */
  int size();

  /** Writes all coordinates of a row; {@code scratch} has room for the row's dimensions. */
  void project(MetricSpace space, int row, float[] scratch, float[] into, int at);

  /** The position of one row along a direction, equal to the sum of its two coordinates. */
  float along(MetricSpace space, int row, float[] scratch, Direction direction);

  /** Picks a direction for the projected points that start at {@code starts} in {@code table}. */
  Direction choose(float[] table, int[] starts, SplittableRandom random);

  /** Whether directions are the rows' own coordinates, so that boxes bound true distances. */
  boolean isAligned();

  void write(Output out);

  /** The variance of each of the first {@code count} coordinates, up to a common factor. */
  static float[] variances(float[] table, int[] starts, int count) {
    // Rows are too short for the compiler's vector loops, so the sums are kept in registers.
    float[] variances = new float[count];
    int origin = starts[0];
    for (int d = 0; d < count; d += 2) {
      int e = Math.min(d + 1, count - 1);
      float originD = table[origin + d], sumD = 0, squaresD = 0;
      float originE = table[origin + e], sumE = 0, squaresE = 0;
      for (int start : starts) {
        float offsetD = table[start + d] - originD;
        float offsetE = table[start + e] - originE;
        sumD += offsetD;
        sumE += offsetE;
        squaresD += offsetD * offsetD;
        squaresE += offsetE * offsetE;
      }
      variances[d] = squaresD - sumD * sumD / (float) starts.length;
      variances[e] = squaresE - sumE * sumE / (float) starts.length;
    }
    return variances;
  }

  /** The positions of the largest values in {@code from..to}, largest first. */
  static int[] largest(float[] values, int from, int to, int count) {
    int[] best = new int[Math.min(count, to - from)];
    int last = best.length - 1;
    float least = Float.NaN;
    for (int i = from; i < to; i++) {
      if (values[i] <= least) {
        continue;
      }
      int at = Math.min(i - from, last);
      for (; at > 0 && values[best[at - 1]] < values[i]; at--) {
        best[at] = best[at - 1];
      }
      best[at] = i;
      least = i - from < last ? Float.NaN : values[best[last]];
    }
    return best;
  }
}
