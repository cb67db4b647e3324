package org.tiepoint.kernel.internal.simd;

/**
 * The long loops of the plain tiles, and those around {@link Kernels#productTile} that both kernel
 * sets share. Each is small, because JDK 17 vectorises no larger ones. A <em>word</em> is the sum
 * {@code a + b·2^16} of two coordinates.
 *
 * <p>Each returns early where there are no lanes. The calls of {@link HeadStart} would otherwise
 * count as short loops, which the compiler does not vectorise.
 */
public final class LaneLoops {

  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

  private LaneLoops() {}

  /** With more words or sums, a JDK vectorises this loop only where it happens to inline it. */
  static void addProducts(int[][] lanes, int w, int a, int b, int c, int d, int[] sums, int count) {
    if (count == 0) {
      return;
    }
    int[] s = lanes[w], t = lanes[w + 1], u = lanes[w + 2], v = lanes[w + 3];
    for (int lane = 0; lane < count; lane++) {
      sums[lane] += s[lane] * a + t[lane] * b + u[lane] * c + v[lane] * d;
    }
  }

  /** The same for the first four words. */
  static void startProducts(
      int[][] lanes, int start, int a, int b, int c, int d, int[] sums, int count) {
    if (count == 0) {
      return;
    }
    int[] s = lanes[0], t = lanes[1], u = lanes[2], v = lanes[3];
    for (int lane = 0; lane < count; lane++) {
      sums[lane] = start + s[lane] * a + t[lane] * b + u[lane] * c + v[lane] * d;
    }
  }

  /** Turns sums of products into the scores of {@link Kernels#gridTile}. */
  static void toScores(int[] sums, int[] rowBias, int queryBias, int count) {
    if (count == 0) {
      return;
    }
    for (int lane = 0; lane < count; lane++) {
      sums[lane] = (rowBias[lane] + queryBias - (sums[lane] >> 16)) & 0xFFFF;
    }
  }

  /**
   * Copies four words of each row.
   *
   * @param word the first of the four
   * @param lanes {@code [word][lane]}
   */
  public static void gatherWords(
      int[] words, int stride, int[] rows, int from, int count, int word, int[][] lanes) {
    if (count == 0) {
      return;
    }
    int[] a = lanes[word], b = lanes[word + 1], c = lanes[word + 2], d = lanes[word + 3];
    for (int lane = 0; lane < count; lane++) {
      int at = rows[from + lane] * stride + word;
      a[lane] = words[at];
      b[lane] = words[at + 1];
      c[lane] = words[at + 2];
      d[lane] = words[at + 3];
    }
  }

  /**
   * The reverse, from every other array.
   *
   * @param first the first of the four arrays
   * @param at where the words of the first lane go
   */
  public static void scatterWords(
      int[][] lanes, int first, int count, int[] words, int at, int stride) {
    if (count == 0) {
      return;
    }
    int[] a = lanes[first], b = lanes[first + 2], c = lanes[first + 4], d = lanes[first + 6];
    for (int lane = 0; lane < count; lane++) {
      int to = at + lane * stride;
      words[to] = a[lane];
      words[to + 1] = b[lane];
      words[to + 2] = c[lane];
      words[to + 3] = d[lane];
    }
  }

  /**
   * Like {@link #gatherWords}, from eight bytes of each row. The halves of a word are two bytes
   * apart.
   */
  public static void gatherBytes(
      long[] bytes, int stride, int[] rows, int from, int count, int word, int[][] lanes) {
    if (count == 0) {
      return;
    }
    int[] a = lanes[word], b = lanes[word + 1], c = lanes[word + 2], d = lanes[word + 3];
    for (int lane = 0; lane < count; lane++) {
      long eight = bytes[rows[from + lane] * stride + (word >> 2)];
      long even = eight & EVEN_BYTES, odd = eight >>> 8 & EVEN_BYTES;
      a[lane] = (int) even;
      b[lane] = (int) odd;
      c[lane] = (int) (even >>> 32);
      d[lane] = (int) (odd >>> 32);
    }
  }

  /** Adds the squares of four bytes, and sets the sign bit where they overflow 16 bits. */
  public static void addFourSquares(int[] first, int[] second, int[] sums, int count) {
    if (count == 0) {
      return;
    }
    for (int lane = 0; lane < count; lane++) {
      int a = first[lane] & 0xFF,
          b = first[lane] >>> 16,
          c = second[lane] & 0xFF,
          d = second[lane] >>> 16;
      int squares = a * a + b * b + c * c + d * d;
      sums[lane] = (sums[lane] + squares) | ((0xFFFF - squares) & Integer.MIN_VALUE);
    }
  }

  /** Subtracts the origin from each word, and adds the squares of both its halves. */
  public static void centreAndAddSquares(int[] words, int origin, int[] sums, int count) {
    if (count == 0) {
      return;
    }
    for (int lane = 0; lane < count; lane++) {
      int word = words[lane] - origin;
      int low = word << 16 >> 16, high = (word + 0x8000) >> 16;
      words[lane] = word;
      sums[lane] += low * low + high * high;
    }
  }

  /** Makes words of the highest bytes of two sums, in place of the first. */
  public static void joinHighestBytes(int[] lows, int[] highs, int count) {
    if (count == 0) {
      return;
    }
    for (int lane = 0; lane < count; lane++) {
      lows[lane] = (lows[lane] >> 24) + (highs[lane] >> 24 << 16);
    }
  }

  /**
   * Keeps the lesser entry, which is the high half of a score above a row number. JDK 17 does not
   * vectorise {@code Math.min} on ints, but does this form of it.
   */
  public static void keepLeast(int[] scores, int row, int[] least, int count) {
    if (count == 0) {
      return;
    }
    for (int lane = 0; lane < count; lane++) {
      int gap = ((scores[lane] & 0xFFFF0000) | row) - least[lane];
      least[lane] += gap & (gap >> 31);
    }
  }

  /** Shifts in a bit for each of two rows: the sign of its score less the limit. */
  public static void markTwo(int[] a, int[] b, int[] limits, int[] marks, int count) {
    if (count == 0) {
      return;
    }
    for (int lane = 0; lane < count; lane++) {
      int limit = limits[lane];
      marks[lane] = marks[lane] << 2 | (b[lane] - limit) >>> 31 << 1 | (a[lane] - limit) >>> 31;
    }
  }

  /** Adds four rows of a table to the sums, each times its factor. */
  public static void addFour(float[][] table, float[] factors, int first, float[] sums) {
    if (sums.length == 0) {
      return;
    }
    float[] a = table[first], b = table[first + 1], c = table[first + 2], d = table[first + 3];
    float p = factors[first], q = factors[first + 1];
    float r = factors[first + 2], s = factors[first + 3];
    for (int i = 0; i < sums.length; i++) {
      sums[i] += a[i] * p + b[i] * q + c[i] * r + d[i] * s;
    }
  }
}
