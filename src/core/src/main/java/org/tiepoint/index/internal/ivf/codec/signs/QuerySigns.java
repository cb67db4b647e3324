package org.tiepoint.index.internal.ivf.codec.signs;

/**
 * The code of a query: its signs, and which of its coordinates are far from zero. There a neighbour
 * nearly always shares the sign (Pham, 2021). Belongs to one thread.
 */
public final class QuerySigns {
  /** About 35 of 256 coordinates lie so many deviations above zero, and as many below. */
  public static final float FAR = 1.1f;

  /** What a wrong sign counts at a far coordinate. Elsewhere it counts one. */
  public static final int FAR_WEIGHT = 3;

  public static final int MOST_DISAGREEMENT = FAR_WEIGHT * SignEncoder.BITS;

  public final long[] signs = new long[SignEncoder.WORDS];
  public final long[] far = new long[SignEncoder.WORDS];

  /** The weighted number of wrong signs in the code of a row. */
  public int disagreement(long a, long b, long c, long d) {
    long w = a ^ signs[0], x = b ^ signs[1], y = c ^ signs[2], z = d ^ signs[3];
    int wrong = Long.bitCount(w) + Long.bitCount(x) + Long.bitCount(y) + Long.bitCount(z);
    int wrongFar =
        Long.bitCount(w & far[0])
            + Long.bitCount(x & far[1])
            + Long.bitCount(y & far[2])
            + Long.bitCount(z & far[3]);
    return wrong + (FAR_WEIGHT - 1) * wrongFar;
  }
}
