package org.tiepoint.kernel.internal.simd;

import java.util.Arrays;
import java.util.List;
import org.tiepoint.data.internal.Ids;

/**
 * Calls the vector kernels so that C2 compiles them, and tells when it has. The inputs take every
 * branch, so that real ones do not send compiled code back. Empty calls would count sooner, but
 * leave so thin a profile that C2 sometimes boxes vectors for good.
 */
final class WarmUp {

  /** One win could be a pause of the plain kernel. */
  private static final int WINS = 3;

  private static final int LENGTH = 128;

  /** So many rows make whole tiles and a half one, at any vector width. */
  private static final int ROWS = 36;

  private final Kernels vector;
  private final float[] floats = new float[LENGTH];
  private final long[] words = new long[LENGTH];
  private final int[] ranks = Ids.upTo(LENGTH);
  private final int[] falling = new int[LENGTH];
  private final long[][] columns = new long[4][4 * Long.SIZE];
  private final SignSieve picks = new SignSieve(columns[0].length);
  private final Codes queries = new Codes(5, 2 * Codes.WORD_GROUP);
  private final Panel panel = new Panel(ROWS, queries.stride);
  private final int[][] scores = Panel.scores(queries.count, panel.count);

  private final int[][] lanes = Lanes.arrays(12, ROWS);
  private final int[][] sums = Lanes.arrays(4, ROWS);

  WarmUp(Kernels vector) {
    this.vector = vector;
    Arrays.setAll(falling, i -> LENGTH - i);
    picks.expected = 1;
  }

  /** Exercises each routine once more, and drops those that prove compiled. */
  void dropCompiled(List<Routine> routines) {
    for (int i = routines.size() - 1; i >= 0; i--) {
      if (provesCompiled(routines.get(i))) {
        routines.remove(i);
      }
    }
  }

  /** Until compiled, vector code is tens of times slower than plain. */
  private boolean provesCompiled(Routine routine) {
    int wins = 0;
    while (wins < WINS && time(routine, vector) < 1.5 * time(routine, KernelSet.PLAIN)) {
      wins++;
    }
    return wins == WINS;
  }

  private long time(Routine routine, Kernels kernels) {
    long start = System.nanoTime();
    for (int turn = 0; turn < (routine.isTile() ? 32 : 64); turn++) {
      int length = turn % 4 == 0 ? 1 + turn : LENGTH;
      // Every step of a slow call makes the JVM compile more of the Vector API, so calls are short.
      int longs = turn % 4 == 0 ? 1 + turn / 8 : 8;
      int tiled = turn % 8 == 0 ? 1 : queries.count;
      switch (routine) {
        case FLOAT_L2 -> floats[0] = kernels.squaredL2(floats, 0, floats, 0, length);
        case FLOAT_L1 -> floats[0] = kernels.l1(floats, 0, floats, 0, length);
        case FLOAT_DOT -> floats[0] = kernels.dot(floats, 0, floats, 0, length);
        case BYTE_L2 -> words[0] = kernels.squaredL2(words, 0, words, 0, longs);
        case BYTE_L1 -> words[0] = kernels.l1(words, 0, words, 0, longs);
        case GRID_TILE -> kernels.gridTile(panel, queries, ranks, 0, tiled, scores);
        case HAMMING_TILE -> kernels.hammingTile(panel, queries, ranks, 0, tiled, scores);
        case PRODUCT_TILE ->
            kernels.productTile(lanes, ROWS, ranks, lanes.length, falling, sums.length, sums);
        case LEAST_TWO -> words[0] = kernels.leastTwo(falling, length);
        case NEXT_WITHIN -> scores[0][0] = kernels.nextWithin(falling, turn % 7, length, turn / 2);
        case MARK_WITHIN -> kernels.markWithin(columns, picks, words);
      }
    }
    return System.nanoTime() - start;
  }
}
