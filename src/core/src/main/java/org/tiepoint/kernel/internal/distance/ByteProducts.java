package org.tiepoint.kernel.internal.distance;

import org.tiepoint.data.internal.ByteRows;

/**
 * Squared distances from one byte row to many, as {@code |a|² + |b|² - 2 a·b}. Without vectors this
 * takes about half the operations that differences do. Belongs to one thread.
 *
 * <p>One multiplication gives two terms of {@code a·b}. Take two bytes of one row, 32 bits apart,
 * and those of the other row swapped: {@code (a0 + a4·2^32)(b4 + b0·2^32)} is {@code a0·b4 + (a0·b0
 * + a4·b4)·2^32}, as the last term overflows. So (2, 3) and (5, 7) give 14 in the low half and 31
 * in the high half. The low halves of a whole row sum to less than 2^32, and so never carry.
 */
final class ByteProducts {

  private static final long PAIR = 0x000000FF000000FFL;

  private final long[] fromWords;
  private final long[] toWords;

  private final int[] toNorms;
  private final int stride;
  private final long[] swappedPairs;
  private final long[] scratch;
  private int loaded = -1;
  private int loadedNorm;

  ByteProducts(MetricSpace from, MetricSpace to) {
    fromWords = ((ByteRows) from.rows()).words();
    toWords = ((ByteRows) to.rows()).words();

    toNorms = to.squaredNorms();
    stride = ((ByteRows) to.rows()).stride();
    swappedPairs = new long[4 * stride];
    scratch = new long[4 * stride];
  }

  int squaredDistance(int a, int b) {
    if (a != loaded) {
      swapPairs(fromWords, a * stride, swappedPairs);
      loadedNorm = dot(swappedPairs, fromWords, a * stride);
      loaded = a;
    }
    // Threads may race here, but they all write the same value.
    if (toNorms[b] == 0) {
      swapPairs(toWords, b * stride, scratch);
      toNorms[b] = dot(scratch, toWords, b * stride);
    }
    return loadedNorm + toNorms[b] - 2 * dot(swappedPairs, toWords, b * stride);
  }

  private static void swapPairs(long[] words, int at, long[] into) {
    for (int w = 0; w < into.length / 4; w++) {
      long swapped = Long.rotateLeft(words[at + w], 32);
      into[4 * w] = swapped & PAIR;
      into[4 * w + 1] = swapped >>> 8 & PAIR;
      into[4 * w + 2] = swapped >>> 16 & PAIR;
      into[4 * w + 3] = swapped >>> 24 & PAIR;
    }
  }

  private static int dot(long[] swappedPairs, long[] words, int at) {
    long sum = 0;
    for (int w = 0; w < swappedPairs.length / 4; w++) {
      long word = words[at + w];
      sum +=
          (word & PAIR) * swappedPairs[4 * w]
              + (word >>> 8 & PAIR) * swappedPairs[4 * w + 1]
              + (word >>> 16 & PAIR) * swappedPairs[4 * w + 2]
              + (word >>> 24 & PAIR) * swappedPairs[4 * w + 3];
    }
    return (int) (sum >>> 32);
  }
}
