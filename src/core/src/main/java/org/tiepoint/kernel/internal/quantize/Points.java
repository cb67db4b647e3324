package org.tiepoint.kernel.internal.quantize;

import org.tiepoint.kernel.internal.simd.LaneLoops;

/**
 * Projected rows: points with whole coordinates, within {@link #RADIUS} of the origin. A word is
 * the sum {@code a + b·2^16} of two neighbouring coordinates.
 *
 * <p>The <em>score</em> of two points is half their squared distance. It fits 15 bits.
 */
public final class Points {
  public static final int RADIUS = 127;

  /** Kernels take so many coordinates in one pass, and points are padded to a multiple. */
  public static final int GROUP = 8;

  public final int count;

  /** Words per point. */
  public final int stride;

  public final int[] words;

  /** Half of each squared length, rounded up. */
  public final int[] halfNorms;

  public Points(int count, int coordinates) {
    this.count = count;
    this.stride = padded(coordinates) / 2;
    this.words = new int[count * stride];
    this.halfNorms = new int[count];
  }

  public static int padded(int coordinates) {
    return (coordinates + GROUP - 1) / GROUP * GROUP;
  }

  public static int word(int low, int high) {
    return low + (high << 16);
  }

  public static int low(int word) {
    return (short) word;
  }

  public static int high(int word) {
    return (word + 0x8000) >> 16;
  }

  /**
   * What to multiply another word by, to find their inner product, negated, in the high half.
   * {@code (a + b·2^16)(d + c·2^16)} is {@code ad + (ac + bd)·2^16} in 32 bits, as the last term
   * overflows. What lands in the low half is too small to carry.
   */
  public static int factor(int word) {
    return -(word << 16) - ((word + 0x8000) >> 16);
  }

  public int coordinate(int position, int axis) {
    int word = words[position * stride + axis / 2];
    return axis % 2 == 0 ? low(word) : high(word);
  }

  /** Stores a point. One outside the ball moves in to its surface. */
  public void set(int position, int[] coordinates) {
    int squaredNorm = 0;
    for (int w = 0; w < stride; w++) {
      int low = coordinates[2 * w], high = coordinates[2 * w + 1];
      words[position * stride + w] = word(low, high);
      squaredNorm += low * low + high * high;
    }
    halfNorms[position] = (squaredNorm + 1) / 2;
    keepInBall(position);
  }

  void keepInBall(int position) {
    if (halfNorms[position] > RADIUS * RADIUS / 2) {
      double factor = (RADIUS - 1) / Math.sqrt(2.0 * halfNorms[position]);
      int[] shrunk = new int[2 * stride];
      for (int axis = 0; axis < shrunk.length; axis++) {
        shrunk[axis] = (int) (factor * coordinate(position, axis));
      }
      set(position, shrunk);
    }
  }

  /** Fills {@code lanes[word][lane]} with the first words of the points at some positions. */
  public void gather(int[] positions, int from, int count, int firstWords, int[][] lanes) {
    for (int word = 0; word < firstWords; word += 4) {
      LaneLoops.gatherWords(words, stride, positions, from, count, word, lanes);
    }
  }

  public Points select(int[] positions) {
    Points chosen = new Points(positions.length, 2 * stride);
    for (int i = 0; i < positions.length; i++) {
      System.arraycopy(words, positions[i] * stride, chosen.words, i * stride, stride);
      chosen.halfNorms[i] = halfNorms[positions[i]];
    }
    return chosen;
  }
}
