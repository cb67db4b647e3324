package org.tiepoint.data.internal;

/** The sizes that Tiepoint accepts. Each is checked before anything is allocated for it. */
public final class Limits {
  public static final int MAX_WIDTH = 16_384;

  /** Keeps every Hamming distance within the 16 bits of a tile's score. */
  public static final int MAX_BINARY_WIDTH = 4096;

  public static final int MAX_ROWS = 1 << 27;
  public static final int MAX_VALUES = Integer.MAX_VALUE - 8;
  private static final long MAX_RESULTS = 1 << 27;

  /** A result is held packed while searching, then unpacked, then converted for the caller. */
  private static final int BYTES_PER_RESULT = 40;

  private Limits() {}

  public static int rowsIn(int values, int width) {
    checkShape(0, width);
    if (values % width != 0) {
      throw new IllegalArgumentException(
          values + " values do not make whole rows of width " + width);
    }
    return values / width;
  }

  public static void checkShape(long rows, long width) {
    if (width < 1 || width > MAX_WIDTH) {
      throw new IllegalArgumentException(
          "descriptor width must be from 1 to " + MAX_WIDTH + ", but is " + width);
    }
    long most = Math.min(MAX_ROWS, MAX_VALUES / width);
    if (rows < 0 || rows > most) {
      throw new IllegalArgumentException(
          rows + " rows are beyond the limit of " + most + " rows of width " + width);
    }
  }

  /** The most neighbours that one call returns, over all its queries. */
  public static long maxResults() {
    return Math.min(MAX_RESULTS, Runtime.getRuntime().maxMemory() / BYTES_PER_RESULT);
  }

  public static IllegalArgumentException tooManyResults(String request) {
    return new IllegalArgumentException(
        request
            + " would return more than the limit of "
            + maxResults()
            + " neighbours a call (2^27, or less on a small heap); send fewer queries at a time");
  }
}
