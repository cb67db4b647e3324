package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.LaneLoops;
import org.tiepoint.kernel.internal.simd.Lanes;

/**
 * Carries out a {@link Projection}, on a block of rows at a time with one in each lane. Rows are
 * first centred and rounded, two coordinates to a word. Belongs to one thread.
 */
final class Projector {
  private static final int MOST_LANES = 400;
  private static final int MOST_WORDS = 1 << 18;

  private final Projection projection;
  private final MetricSpace space;
  private final RowRounder rounder;
  private final int words;
  private final int mostLanes;

  /** {@code [word][lane]}. */
  private final int[][] lanes;

  private final int[][] sums;
  private final int[] norms;
  private final int[] halves;

  Projector(Projection projection, MetricSpace space, int rows) {
    this.projection = projection;
    this.space = space;
    this.rounder = new RowRounder(projection, space);
    this.words = RowRounder.words(space);
    int blocks = (rows - 1) / Math.min(MOST_LANES, MOST_WORDS / words) + 1;
    this.mostLanes = (rows - 1) / blocks + 1;
    int[][] arrays = Lanes.arrays(words + projection.components + 1, mostLanes);
    this.lanes = Arrays.copyOf(arrays, words);
    this.sums = Arrays.copyOfRange(arrays, words, arrays.length - 1);
    this.norms = arrays[arrays.length - 1];
    this.halves = new int[projection.components];
    Arrays.fill(halves, Projection.HALF);
  }

  /** Projects {@code rows[from..to)} to the same positions. */
  void project(int[] rows, int from, int to, Points into) {
    for (int first = from; first < to; first += mostLanes) {
      int count = Math.min(mostLanes, to - first);
      load(rows, first, count);
      KernelSet.CHOSEN.productTile(
          lanes, count, projection.axes, words, halves, projection.components, sums);
      store(into, first, count);
    }
  }

  private void load(int[] rows, int first, int count) {
    if (space.rows() instanceof ByteRows bytes && space.isBinary()) {
      loadBits(bytes, rows, first, count);
    } else if (space.rows() instanceof ByteRows bytes && projection.takesBytes) {
      loadBytes(bytes, rows, first, count);
    } else {
      for (int lane = 0; lane < count; lane++) {
        loadRounded(rows[first + lane], lane);
      }
    }
  }

  private void loadBits(ByteRows bits, int[] rows, int first, int count) {
    for (int word = 0; word < words; word += 16) {
      gatherBits(bits, word / 16, rows, first, count);
      for (int bit = 0; bit < 16; bit++) {
        cutBits(norms, bit, lanes[word + bit], count);
      }
    }
  }

  private void gatherBits(ByteRows bits, int half, int[] rows, int first, int count) {
    long[] source = bits.words();
    int stride = bits.stride();
    for (int lane = 0; lane < count; lane++) {
      norms[lane] = (int) (source[rows[first + lane] * stride + half / 2] >>> (32 * half));
    }
  }

  private static void cutBits(int[] bits, int shift, int[] into, int count) {
    for (int lane = 0; lane < count; lane++) {
      into[lane] = bits[lane] >>> shift & 0x10001;
    }
  }

  /** Leaves the rows' squared norms for true distances too, which are slow to find one by one. */
  private void loadBytes(ByteRows bytes, int[] rows, int first, int count) {
    int[] uncentred = sums[0], normsByRow = space.squaredNorms();
    Arrays.fill(uncentred, 0);
    Arrays.fill(norms, 0);
    for (int word = 0; word < words; word += 4) {
      LaneLoops.gatherBytes(bytes.words(), bytes.stride(), rows, first, count, word, lanes);
      LaneLoops.addFourSquares(lanes[word], lanes[word + 2], uncentred, count);
      LaneLoops.addFourSquares(lanes[word + 1], lanes[word + 3], uncentred, count);
      for (int w = word; w < word + 4; w++) {
        LaneLoops.centreAndAddSquares(lanes[w], centreWord(w + (w & -2)), norms, count);
      }
    }
    for (int lane = 0; lane < count; lane++) {
      normsByRow[rows[first + lane]] = uncentred[lane];
      if ((float) norms[lane] > projection.radius * projection.radius) {
        loadRounded(rows[first + lane], lane);
      }
    }
  }

  private int centreWord(int low) {
    float[] centre = projection.centre;
    return Points.word(
        low < centre.length ? (int) centre[low] : 0,
        low + 2 < centre.length ? (int) centre[low + 2] : 0);
  }

  private void loadRounded(int row, int lane) {
    int[] rounded = rounder.round(row);
    for (int word = 0; word < words; word++) {
      lanes[word][lane] = rounded[word];
    }
  }

  private void store(Points into, int first, int count) {
    Arrays.fill(norms, 0);
    for (int word = 0; word < into.stride; word++) {
      LaneLoops.joinHighestBytes(sums[2 * word], sums[2 * word + 1], count);
      LaneLoops.centreAndAddSquares(sums[2 * word], 0, norms, count);
    }
    for (int word = 0; word < into.stride; word += 4) {
      LaneLoops.scatterWords(
          sums, 2 * word, count, into.words, first * into.stride + word, into.stride);
    }
    for (int lane = 0; lane < count; lane++) {
      into.halfNorms[first + lane] = (norms[lane] + 1) >> 1;
      into.keepInBall(first + lane);
    }
  }
}
