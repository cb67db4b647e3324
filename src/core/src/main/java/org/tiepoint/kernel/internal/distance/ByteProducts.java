package org.tiepoint.kernel.internal.distance;

import org.tiepoint.data.internal.ByteRows;

/**
 * Squared distances from one byte row to many, as {@code |a|² + |b|² - 2 a·b}. Without vectors this
 * takes a third of the operations that differences do. Belongs to one thread.
 */
final class ByteProducts {
  /** Two bytes, 32 bits apart. Times two more, swapped, both products meet in the high half. */
  private static final long PAIR = 0x000000FF000000FFL;

  private final long[] fromWords;
  private final long[] toWords;
  private final int[] fromNorms;
  private final int[] toNorms;
  private final int stride;
  private final long[] swappedPairs;
  private int loaded = -1;

  ByteProducts(MetricSpace from, MetricSpace to) {
    fromWords = ((ByteRows) from.rows()).words();
    toWords = ((ByteRows) to.rows()).words();
    fromNorms = from.squaredNorms();
    toNorms = to.squaredNorms();
    stride = ((ByteRows) to.rows()).stride();
    swappedPairs = new long[4 * stride];
  }

  static int[] squaredNorms(ByteRows rows) {
    int[] norms = new int[rows.rows()];
    long[] pairs = new long[4 * rows.stride()];
    for (int row = 0; row < norms.length; row++) {
      swapPairs(rows.words(), row * rows.stride(), pairs);
      norms[row] = dot(pairs, rows.words(), row * rows.stride());
    }
    return norms;
  }

  void measure(int a, int[] ids, int first, int count, float[] into) {
    if (a != loaded) {
      swapPairs(fromWords, a * stride, swappedPairs);
      loaded = a;
    }
    for (int i = 0; i < count; i++) {
      int b = ids[first + i];
      into[i] = (float) (fromNorms[a] + toNorms[b] - 2 * dot(swappedPairs, toWords, b * stride));
    }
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
