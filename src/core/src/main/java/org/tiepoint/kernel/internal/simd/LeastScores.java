package org.tiepoint.kernel.internal.simd;

/**
 * The two least scores of a list, in one long. Each is an entry: a 16-bit score above a 16-bit
 * position, so that the integer minimum picks the lower position on a tie.
 */
public final class LeastScores {
  public static final int MAX_COUNT = 1 << 16;
  public static final int MAX_SCORE = 0xFFFE;

  /** Written over a score that has been dealt with. It is beyond every limit. */
  public static final int STRUCK = 0xFFFF;

  /** The entry where a list is too short; its score is {@link #STRUCK}. */
  static final int NONE = Integer.MAX_VALUE;

  private LeastScores() {}

  static int entry(int score, int position) {
    return (score << 16) + position + Integer.MIN_VALUE;
  }

  static long of(int first, int second) {
    return (long) first << 32 | Integer.toUnsignedLong(second);
  }

  public static int first(long two) {
    return (int) (two >> 32);
  }

  public static int second(long two) {
    return (int) two;
  }

  public static int score(int entry) {
    return (entry - Integer.MIN_VALUE) >>> 16;
  }

  public static int position(int entry) {
    return entry & 0xFFFF;
  }
}
