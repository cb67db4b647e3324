package org.tiepoint.kernel.internal.simd;

/**
 * The arithmetic of all searches. Every implementation returns the same bits: integer results are
 * exact, and float sums keep eight partial sums, added in one fixed order with no fused
 * multiply-add.
 */
public interface Kernels {
  /** The most queries in one tile. */
  int TILE_QUERIES = 16;

  float squaredL2(float[] a, int aAt, float[] b, int bAt, int length);

  float l1(float[] a, int aAt, float[] b, int bAt, int length);

  float dot(float[] a, int aAt, float[] b, int bAt, int length);

  /** Takes the distance over the unsigned bytes of {@code words} words. */
  int squaredL2(long[] a, int aAt, long[] b, int bAt, int words);

  int l1(long[] a, int aAt, long[] b, int bAt, int words);

  /**
   * Fills {@code scores[i][row]} with half the squared distance between query {@code which[from +
   * i]} and each row of the panel, rounded up by at most one. {@link GridCodes} has the layout.
   */
  void gridTile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores);

  /** Like {@link #gridTile}, with the number of differing bits. */
  void hammingTile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores);

  /**
   * Fills {@code sums[row][lane]} with the row's start plus the products of its words with those of
   * the lane, which may overflow. Arrays come from {@link Lanes}, and words, starts and sums have
   * room for an even number of rows.
   *
   * @param lanes {@code [word][lane]}
   * @param words row after row, each of {@code stride} words, which is a multiple of four
   */
  void productTile(
      int[][] lanes, int laneCount, int[] words, int stride, int[] starts, int rows, int[][] sums);

  /** Whether {@link #hammingTile} is, or will come to be, well ahead of a loop over the rows. */
  default boolean countsBitsFast() {
    return false;
  }

  /** The two least of the first {@code count} scores, as {@link LeastScores} reads them. */
  long leastTwo(int[] scores, int count);

  /** The first position from {@code from} on with a score of at most {@code limit}, or count. */
  int nextWithin(int[] scores, int from, int count, int limit);

  /** Marks the rows of four columns that pass the test, 64 rows to a word, and no others. */
  void markWithin(long[][] columns, SignSieve picks, long[] marks);

  /** Scalar in both sets: a row is too few words to repay a sum across lanes. */
  static int hamming(long[] a, int aAt, long[] b, int bAt, int words) {
    int sum = 0;
    int i = 0;
    for (; i + 4 <= words; i += 4) {
      sum +=
          Long.bitCount(a[aAt + i] ^ b[bAt + i])
              + Long.bitCount(a[aAt + i + 1] ^ b[bAt + i + 1])
              + Long.bitCount(a[aAt + i + 2] ^ b[bAt + i + 2])
              + Long.bitCount(a[aAt + i + 3] ^ b[bAt + i + 3]);
      if (words == 4) {
        return sum; // ORB and BRIEF: leaving here spares the set-up of a counted loop.
      }
    }
    for (; i < words; i++) {
      sum += Long.bitCount(a[aAt + i] ^ b[bAt + i]);
    }
    return sum;
  }
}
