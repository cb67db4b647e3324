package org.tiepoint.kernel.internal.simd;

/**
 * The layout of points with whole coordinates in {@link Codes}.
 *
 * <p>Points lie within {@link #RADIUS} of the origin, so half of any squared distance fits 16
 * unsigned bits and tiles may let their sums wrap. Word {@code w} holds coordinate {@code w} in its
 * low half and coordinate {@code w + stride} in its high half. The low half is lifted to be
 * positive, so the word means the same as two 16-bit lanes and as one integer.
 */
public final class GridCodes {
  public static final int RADIUS = 181;
  public static final int LIFT = 256;

  private GridCodes() {}

  public static int strideFor(int dimensions) {
    return Codes.strideFor((dimensions + 1) / 2);
  }

  /**
   * Stores {@code 2 * stride} coordinates. A point outside the ball moves to its surface, which
   * brings no two points further apart, apart from the rounding that is added to its slack.
   */
  public static void put(int[] point, float slack, Codes codes, int at) {
    int stride = codes.stride;
    int start = at * stride;
    long squaredNorm = 0;
    int lowSum = 0;
    for (int w = 0; w < stride; w++) {
      int low = point[w];
      int high = point[w + stride];
      codes.words[start + w] = word(low, high);
      squaredNorm += (long) low * low + (long) high * high;
      lowSum += low;
    }
    if (squaredNorm > RADIUS * RADIUS) {
      put(point, slack + shrink(point, squaredNorm), codes, at);
      return;
    }
    codes.bias[at] = bias((int) squaredNorm, lowSum);
    codes.slack[at] = slack;
  }

  private static float shrink(int[] point, long squaredNorm) {
    double factor = RADIUS / Math.sqrt((double) squaredNorm);
    double squaredError = 0;
    for (int i = 0; i < point.length; i++) {
      double exact = point[i] * factor;
      point[i] = (int) exact;
      squaredError += (exact - point[i]) * (exact - point[i]);
    }
    return (float) Math.sqrt(squaredError);
  }

  public static int word(int low, int high) {
    return low + LIFT + (high << 16);
  }

  public static int low(int word) {
    return (word & 0xFFFF) - LIFT;
  }

  public static int high(int word) {
    return word >> 16;
  }

  /** Half the squared norm, plus what the lift adds to this row's products. */
  public static int bias(int squaredNorm, int lowSum) {
    return (squaredNorm + 1) / 2 + LIFT * lowSum;
  }
}
