package org.tiepoint.kernel.internal.simd;

import java.util.Arrays;

/**
 * Kernels that need no JVM flag. Tile loops have the one shape that C2 turns into SIMD: a lane per
 * row, and one index into every array.
 */
final class PlainKernels implements Kernels {
  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
  private static final long EVEN_SHORTS = 0x0000FFFF0000FFFFL;
  private static final long ONE_PER_SHORT = 0x0001000100010001L;
  private static final long ONE_PER_BYTE = 0x0101010101010101L;
  private static final int ROW_BLOCK = 8;

  /** Multiplying by this moves the lowest bit of each byte into the highest byte. */
  private static final long GATHER_BYTES = 0x0102040810204080L;

  private enum Term {
    ABSOLUTE,
    PRODUCT;

    float of(float a, float b) {
      return this == PRODUCT ? a * b : Math.abs(a - b);
    }
  }

  /**
   * Does not use {@link #sum}, which is too large to be inlined and so asks for its term each time.
   */
  @Override
  public float squaredL2(float[] a, int aAt, float[] b, int bAt, int length) {
    float s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
    int i = 0;
    for (; i < (length & ~7); i += 8) {
      s0 += square(a[aAt + i] - b[bAt + i]);
      s1 += square(a[aAt + i + 1] - b[bAt + i + 1]);
      s2 += square(a[aAt + i + 2] - b[bAt + i + 2]);
      s3 += square(a[aAt + i + 3] - b[bAt + i + 3]);
      s4 += square(a[aAt + i + 4] - b[bAt + i + 4]);
      s5 += square(a[aAt + i + 5] - b[bAt + i + 5]);
      s6 += square(a[aAt + i + 6] - b[bAt + i + 6]);
      s7 += square(a[aAt + i + 7] - b[bAt + i + 7]);
    }
    float sum = ((s0 + s4) + (s1 + s5)) + ((s2 + s6) + (s3 + s7));
    for (; i < length; i++) {
      sum += square(a[aAt + i] - b[bAt + i]);
    }
    return sum;
  }

  private static float square(float value) {
    return value * value;
  }

  @Override
  public float l1(float[] a, int aAt, float[] b, int bAt, int length) {
    return sum(Term.ABSOLUTE, a, aAt, b, bAt, length);
  }

  @Override
  public float dot(float[] a, int aAt, float[] b, int bAt, int length) {
    return sum(Term.PRODUCT, a, aAt, b, bAt, length);
  }

  private static float sum(Term term, float[] a, int aAt, float[] b, int bAt, int length) {
    float s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
    int i = 0;
    for (; i < (length & ~7); i += 8) {
      s0 += term.of(a[aAt + i], b[bAt + i]);
      s1 += term.of(a[aAt + i + 1], b[bAt + i + 1]);
      s2 += term.of(a[aAt + i + 2], b[bAt + i + 2]);
      s3 += term.of(a[aAt + i + 3], b[bAt + i + 3]);
      s4 += term.of(a[aAt + i + 4], b[bAt + i + 4]);
      s5 += term.of(a[aAt + i + 5], b[bAt + i + 5]);
      s6 += term.of(a[aAt + i + 6], b[bAt + i + 6]);
      s7 += term.of(a[aAt + i + 7], b[bAt + i + 7]);
    }
    float sum = ((s0 + s4) + (s1 + s5)) + ((s2 + s6) + (s3 + s7));
    for (; i < length; i++) {
      sum += term.of(a[aAt + i], b[bAt + i]);
    }
    return sum;
  }

  /** Sums the squares of {@code 256 + a - b}, two to a multiplication, then removes the 256. */
  @Override
  public int squaredL2(long[] a, int aAt, long[] b, int bAt, int words) {
    long squares = 0;
    long sums = 0;
    for (int i = 0; i < words; i++) {
      long even = liftedDifferences(a[aAt + i], b[bAt + i]);
      long odd = liftedDifferences(a[aAt + i] >>> 8, b[bAt + i] >>> 8);
      squares +=
          (twoSquares(even) + twoSquares(even >>> 16) + twoSquares(odd) + twoSquares(odd >>> 16))
              >>> 32;
      sums += sumOfShorts(even + odd);
    }
    return (int) (squares - 512 * sums + 8L * 256 * 256 * words);
  }

  @Override
  public int l1(long[] a, int aAt, long[] b, int bAt, int words) {
    long sum = 0;
    for (int i = 0; i < words; i++) {
      long even = liftedDifferences(a[aAt + i], b[bAt + i]);
      long odd = liftedDifferences(a[aAt + i] >>> 8, b[bAt + i] >>> 8);
      sum += sumOfShorts(magnitudes(even) + magnitudes(odd));
    }
    return (int) sum;
  }

  /** {@code 256 + a - b} for the even bytes, in four 16-bit lanes. */
  private static long liftedDifferences(long a, long b) {
    return ((a & EVEN_BYTES) | (ONE_PER_SHORT << 8)) - (b & EVEN_BYTES);
  }

  /** The high half holds the sum of the squares of lanes 0 and 2. */
  private static long twoSquares(long lanes) {
    long pair = lanes & EVEN_SHORTS;
    return pair * Long.rotateLeft(pair, 32);
  }

  private static long magnitudes(long lifted) {
    long negative = (~lifted >>> 8) & ONE_PER_SHORT;
    return ((lifted & EVEN_BYTES) ^ (negative * 0xFF)) + negative;
  }

  private static long sumOfShorts(long lanes) {
    return (lanes * ONE_PER_SHORT) >>> 48;
  }

  /**
   * One 32-bit product does two coordinates: with the query's halves swapped, both wanted terms
   * land in the high half. The low half sums to less than 2^15 either way, so rounding removes it.
   */
  @Override
  public void gridTile(
      Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    if (panel.count < Panel.SHORT_LOOP) {
      for (int i = 0; i < count; i++) {
        gridFewRows(panel, queries, which[from + i], scores[i]);
      }
      return;
    }
    int lanes = Math.max(panel.count, Panel.LONG_LOOP);
    for (int w = 0; w < queries.stride; w += 4) {
      for (int i = 0; i < count; i++) {
        gridFourWords(panel, w, queries, which[from + i], scores[i], lanes);
      }
    }
    for (int i = 0; i < count; i++) {
      LaneLoops.toScores(scores[i], panel.bias, queries.bias[which[from + i]], lanes);
    }
  }

  private static void gridFourWords(
      Panel panel, int w, Codes queries, int query, int[] sums, int lanes) {
    int at = query * queries.stride + w;
    int a = swapped(queries.words[at]), b = swapped(queries.words[at + 1]);
    int c = swapped(queries.words[at + 2]), d = swapped(queries.words[at + 3]);
    if (w == 0) {
      LaneLoops.startProducts(panel.words, firstSum(queries, query), a, b, c, d, sums, lanes);
    } else {
      LaneLoops.addProducts(panel.words, w, a, b, c, d, sums, lanes);
    }
  }

  /** Rounds the low half away, and takes the lift out of it. */
  private static int firstSum(Codes queries, int query) {
    int highSum = 0;
    for (int w = query * queries.stride; w < (query + 1) * queries.stride; w++) {
      highSum += GridCodes.high(queries.words[w]);
    }
    return 0x8000 - GridCodes.LIFT * highSum;
  }

  private static void gridFewRows(Panel panel, Codes queries, int query, int[] scores) {
    int firstSum = firstSum(queries, query);
    for (int r = 0; r < panel.count; r++) {
      int sum = firstSum;
      for (int w = 0; w < queries.stride; w++) {
        sum += panel.words[w][r] * swapped(queries.words[query * queries.stride + w]);
      }
      scores[r] = (panel.bias[r] + queries.bias[query] - (sum >> 16)) & 0xFFFF;
    }
  }

  /** A block of rows at a time, whose sums stay in the first-level cache beside four words. */
  @Override
  public void productTile(
      int[][] lanes, int laneCount, int[] words, int stride, int[] starts, int rows, int[][] sums) {
    for (int first = 0; first < rows; first += ROW_BLOCK) {
      int end = Math.min(rows, first + ROW_BLOCK);
      for (int w = 0; w < stride; w += 4) {
        for (int row = first, at = first * stride + w; row < end; row++, at += stride) {
          int a = words[at], b = words[at + 1], c = words[at + 2], d = words[at + 3];
          if (w == 0) {
            LaneLoops.startProducts(lanes, starts[row], a, b, c, d, sums[row], laneCount);
          } else {
            LaneLoops.addProducts(lanes, w, a, b, c, d, sums[row], laneCount);
          }
        }
      }
    }
  }

  private static int swapped(int word) {
    return (word << 16) + (word >> 16);
  }

  /** Counts in ints, since JDK 17 has a vector bit count for no other type. */
  @Override
  public void hammingTile(
      Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    for (int i = 0; i < count; i++) {
      Arrays.fill(scores[i], 0, panel.count, 0);
      for (int w = 0; w < queries.stride; w += 4) {
        int at = which[from + i] * queries.stride + w;
        addBitCounts(panel.words, w, queries.words, at, scores[i], panel.count);
      }
    }
  }

  private static void addBitCounts(
      int[][] panel, int w, int[] query, int at, int[] sums, int rows) {
    int[] t0 = panel[w], t1 = panel[w + 1], t2 = panel[w + 2], t3 = panel[w + 3];
    int q0 = query[at], q1 = query[at + 1], q2 = query[at + 2], q3 = query[at + 3];
    for (int r = 0; r < rows; r++) {
      sums[r] +=
          Integer.bitCount(t0[r] ^ q0)
              + Integer.bitCount(t1[r] ^ q1)
              + Integer.bitCount(t2[r] ^ q2)
              + Integer.bitCount(t3[r] ^ q3);
    }
  }

  @Override
  public long leastTwo(int[] scores, int count) {
    int best = LeastScores.NONE;
    int second = LeastScores.NONE;
    int limit = LeastScores.STRUCK;
    for (int i = 0; i < count; i++) {
      if (scores[i] <= limit) {
        int entry = LeastScores.entry(scores[i], i);
        second = Math.min(second, Math.max(best, entry));
        best = Math.min(best, entry);
        limit = LeastScores.score(second);
      }
    }
    return LeastScores.of(best, second);
  }

  @Override
  public int nextWithin(int[] scores, int from, int count, int limit) {
    for (int i = from; i < count; i++) {
      if (scores[i] <= limit) {
        return i;
      }
    }
    return count;
  }

  @Override
  public void markWithin(long[][] columns, SignSieve picks, long[] marks) {
    pick(columns, picks, picks.differences);
    for (int word = 0; word < columns[0].length / Long.SIZE; word++) {
      marks[word] = marksOf(picks.differences, word * Long.SIZE, picks.limits[word]);
    }
  }

  /** Stands apart from the counting, so that C2 turns it into SIMD. */
  private static void pick(long[][] columns, SignSieve picks, long[] differences) {
    long[] a = columns[0], b = columns[1], c = columns[2], d = columns[3];
    long p = picks.masks[0], q = picks.masks[1], r = picks.masks[2], s = picks.masks[3];
    long expected = picks.expected;
    for (int row = 0; row < a.length; row++) {
      differences[row] = ((a[row] & p) | (b[row] & q) | (c[row] & r) | (d[row] & s)) ^ expected;
    }
  }

  /** Eight counts go into the bytes of a long, where one subtraction compares them all. */
  private static long marksOf(long[] differences, int first, int limit) {
    long limits = (limit + 128L) * ONE_PER_BYTE;
    long marks = 0;
    for (int i = 0; i < Long.SIZE; i += Byte.SIZE) {
      long counts =
          fourCounts(differences, first + i) | fourCounts(differences, first + i + 4) << 32;
      long within = (limits - counts) >>> 7 & ONE_PER_BYTE;
      marks = (marks >>> Byte.SIZE) | ((within * GATHER_BYTES) & (0xFFL << 56));
    }
    return marks;
  }

  private static long fourCounts(long[] words, int at) {
    return Long.bitCount(words[at])
        | Long.bitCount(words[at + 1]) << 8
        | Long.bitCount(words[at + 2]) << 16
        | Long.bitCount(words[at + 3]) << 24;
  }
}
