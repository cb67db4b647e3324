package org.tiepoint.index.internal.ivf;

import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.CodeTable;
import org.tiepoint.kernel.internal.quantize.Quantizer;

/**
 * The built parts of an inverted file.
 *
 * @param members the rows of each cell, rising
 * @param spread the mean score from a row to its nearest centre, which is the unit of reach
 */
record Layout(
    MetricSpace space,
    Quantizer quantizer,
    CodeTable centres,
    int[][] members,
    Cells cells,
    float spread,
    int largestCell) {
  static Layout of(
      MetricSpace space,
      Quantizer quantizer,
      CodeTable centres,
      int[][] members,
      Cells cells,
      float spread) {
    int largest = 0;
    for (int[] cell : members) {
      largest = Math.max(largest, cell.length);
    }
    return new Layout(space, quantizer, centres, members, cells, spread, largest);
  }

  /** A cell is within reach if its centre is at most reach times this behind the nearest centre. */
  float gapPerReach(float rawDistance) {
    return (float) Math.sqrt((double) rawDistance * quantizer.scorePerRaw() * spread);
  }
}
