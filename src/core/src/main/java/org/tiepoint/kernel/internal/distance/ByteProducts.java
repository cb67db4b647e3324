package org.tiepoint.kernel.internal.distance;

import org.tiepoint.data.internal.ByteRows;

/**
 * Squared distances between byte rows, as {@code |a|² + |b|² - 2 a·b}. Without vectors this takes
 * about half the operations that differences do.
 *
 * <p>One multiplication gives two terms of {@code a·b}. Take two bytes of one row, 32 bits apart,
 * and those of the other row swapped: {@code (a0 + a4·2^32)(b4 + b0·2^32)} is {@code a0·b4 + (a0·b0
 * + a4·b4)·2^32}, as the last term overflows. So (2, 3) and (5, 7) give 14 in the low half and 31
 * in the high half. The low halves of a whole row sum to less than 2^32, and so never carry.
 *
 * <p>Bytes that are 16 bits apart give four terms in the same way, if no sum overflows those 16
 * bits. None does between <em>modest</em> rows, in which no such four bytes have squares that sum
 * to 2^16. Nearly all of SIFT's rows are modest.
 */
final class ByteProducts {

  private static final long PAIR = 0x000000FF000000FFL;

  private static final long FOUR = 0x00FF00FF00FF00FFL;

  private final long[] fromWords;
  private final long[] toWords;

  /**
   * Squared lengths: zero until they are needed, and with the sign bit set for a row that is not
   * modest.
   */
  private final int[] fromNorms;

  private final int[] toNorms;
  private final int stride;

  ByteProducts(MetricSpace from, MetricSpace to) {
    fromWords = ((ByteRows) from.rows()).words();
    toWords = ((ByteRows) to.rows()).words();
    fromNorms = from.squaredNorms();
    toNorms = to.squaredNorms();
    stride = ((ByteRows) to.rows()).stride();
  }

  int squaredDistance(int a, int b) {
    int aNorm = norm(fromNorms, fromWords, a), bNorm = norm(toNorms, toWords, b);
    return (aNorm | bNorm) >= 0
        ? aNorm + bNorm - 2 * dotByFours(a * stride, b * stride)
        : ((aNorm + bNorm) & Integer.MAX_VALUE) - 2 * dotByPairs(a * stride, b * stride);
  }

  int fetchNorms(int[] ids, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += toNorms[ids[i]];
    }
    return sum;
  }

  /** Threads may race here, but they all write the same value. */
  private int norm(int[] norms, long[] words, int row) {
    int norm = norms[row];
    if (norm == 0) {
      norm = norms[row] = signedNorm(words, row * stride);
    }
    return norm;
  }

  private int signedNorm(long[] words, int at) {
    long sum = 0, seen = 0;
    for (int w = 0; w < stride; w++) {
      long x = words[at + w];
      long even = squares(x) + squares(x >>> 16), odd = squares(x >>> 8) + squares(x >>> 24);
      sum += even + odd;
      seen |= even | odd;
    }
    return (int) (sum >>> 32) | (seen >>> 48 == 0 ? 0 : Integer.MIN_VALUE);
  }

  /**
   * Four words a turn, as the compiler's own unrolling costs more than it saves so short a loop.
   */
  private int dotByFours(int aAt, int bAt) {
    long[] a = fromWords, b = toWords;
    long sum = 0;
    int w = 0;
    for (; w != (stride & -4); w += 4) {
      sum +=
          fours(a[aAt + w], b[bAt + w])
              + fours(a[aAt + w + 1], b[bAt + w + 1])
              + fours(a[aAt + w + 2], b[bAt + w + 2])
              + fours(a[aAt + w + 3], b[bAt + w + 3]);
    }
    for (; w != stride; w++) {
      sum += fours(a[aAt + w], b[bAt + w]);
    }
    return (int) sum;
  }

  private static long fours(long x, long other) {
    long y = Long.reverseBytes(other);
    long even = (x & FOUR) * (y >>> 8 & FOUR), odd = (x >>> 8 & FOUR) * (y & FOUR);
    return (even >>> 48) + (odd >>> 48);
  }

  private int dotByPairs(int aAt, int bAt) {
    long sum = 0;
    for (int w = 0; w < stride; w++) {
      long x = fromWords[aAt + w], y = Long.rotateLeft(toWords[bAt + w], 32);
      sum += pair(x, y, 0) + pair(x, y, 8) + pair(x, y, 16) + pair(x, y, 24);
    }
    return (int) (sum >>> 32);
  }

  private static long pair(long x, long y, int shift) {
    return (x >>> shift & PAIR) * (y >>> shift & PAIR);
  }

  private static long squares(long x) {
    return (x & PAIR) * Long.rotateLeft(x & PAIR, 32);
  }
}
