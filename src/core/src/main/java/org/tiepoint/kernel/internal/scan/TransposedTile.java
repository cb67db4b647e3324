package org.tiepoint.kernel.internal.scan;

import java.util.Arrays;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * A tile with the queries in its lanes. Every loop of a plain tile has a slow start and end, so
 * this is the faster way where queries outnumber rows. Belongs to one thread.
 */
final class TransposedTile {
  static final int MOST_LANES = 640;

  /** Takes a row whose score is within the limit of the query in a lane. */
  interface Hits {
    void hit(int lane, int row, int score);
  }

  private final Quantizer quantizer;
  private final Panel lanes;
  private final int[][] scores = Panel.scores(Kernels.TILE_QUERIES, MOST_LANES);
  private final int[] marks = new int[MOST_LANES];

  TransposedTile(Quantizer quantizer) {
    this.quantizer = quantizer;
    this.lanes = new Panel(MOST_LANES, quantizer.stride());
  }

  static boolean pays(int queries, int rows) {
    return !KernelSet.isVector() && queries > Math.max(rows, Panel.LONG_LOOP);
  }

  /** Scores the rows for the queries at these positions, each of which has a limit. */
  void scan(Codes rows, Codes queries, int[] positions, int[] limits, Hits hits) {
    lanes.fill(queries, positions);
    int[] all = Ids.upTo(rows.count);
    for (int first = 0; first < rows.count; first += scores.length) {
      int tiled = Math.min(scores.length, rows.count - first);
      quantizer.tile(lanes, rows, all, first, tiled, scores);
      markHits(tiled, limits);
      report(first, tiled, limits, hits);
    }
  }

  /** Leaves a negative number in each lane that has a hit. */
  private void markHits(int tiled, int[] limits) {
    Arrays.fill(marks, 0, lanes.count, 0);
    int last = tiled - 1;
    for (int i = 0; i < tiled; i += 4) {
      markFourRows(
          scores[i],
          scores[Math.min(i + 1, last)],
          scores[Math.min(i + 2, last)],
          scores[Math.min(i + 3, last)],
          limits);
    }
  }

  private void markFourRows(int[] a, int[] b, int[] c, int[] d, int[] limits) {
    int[] signs = marks;
    for (int lane = 0; lane < limits.length; lane++) {
      int beyond = limits[lane] + 1;
      signs[lane] |=
          (a[lane] - beyond) | (b[lane] - beyond) | (c[lane] - beyond) | (d[lane] - beyond);
    }
  }

  private void report(int first, int tiled, int[] limits, Hits hits) {
    for (int lane = 0;
        (lane = KernelSet.PLAIN.nextWithin(marks, lane, lanes.count, -1)) < lanes.count;
        lane++) {
      for (int i = 0; i < tiled; i++) {
        if (scores[i][lane] <= limits[lane]) {
          hits.hit(lane, first + i, scores[i][lane]);
        }
      }
    }
  }
}
