package org.tiepoint.kernel.internal.scan;

import java.util.Arrays;
import org.tiepoint.kernel.internal.quantize.SignEncoder;

/** Sign codes transposed: one array for each bit of the code, which holds 64 rows to a word. */
public final class BitPlanes {
  /** The numbers of two more planes, which fill up a short list. */
  static final int ZEROS = SignEncoder.BITS;

  static final int ONES = ZEROS + 1;

  final long[][] planes = new long[ONES + 1][];
  final int rows;
  final int words;
  private final int stride;

  /** The code of a row starts every {@code stride} longs. */
  public BitPlanes(long[] codes, int stride) {
    this.stride = stride;
    rows = codes.length / stride;
    words = wordsFor(rows);
    for (int plane = 0; plane < planes.length; plane++) {
      planes[plane] = new long[words];
    }
    Arrays.fill(planes[ONES], -1);
    long[] square = new long[Long.SIZE];
    for (int word = 0; word < words; word++) {
      for (int part = 0; part < SignEncoder.WORDS; part++) {
        fill(codes, word, part, square);
      }
    }
  }

  static int wordsFor(int rows) {
    return (rows + Long.SIZE - 1) / Long.SIZE;
  }

  private void fill(long[] codes, int word, int part, long[] square) {
    int first = word * Long.SIZE;
    for (int i = 0; i < Long.SIZE; i++) {
      square[i] = codes[Math.min(first + i, rows - 1) * stride + part];
    }
    long lowHalves = 0xFFFFFFFFL;
    for (int size = Long.SIZE / 2; size > 0; size /= 2, lowHalves ^= lowHalves << size) {
      swapCorners(square, size, lowHalves);
    }
    for (int bit = 0; bit < Long.SIZE; bit++) {
      planes[part * Long.SIZE + bit][word] = square[bit];
    }
  }

  /** A step of transposing 64 by 64 bits: every block of twice this size swaps two corners. */
  private static void swapCorners(long[] square, int size, long lowHalves) {
    for (int pair = 0; pair < Long.SIZE / 2; pair++) {
      int upper = pair + (pair & -size);
      long differing = (square[upper] >>> size ^ square[upper + size]) & lowHalves;
      square[upper] ^= differing << size;
      square[upper + size] ^= differing;
    }
  }
}
