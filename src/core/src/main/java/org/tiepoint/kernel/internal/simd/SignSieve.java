package org.tiepoint.kernel.internal.simd;

/**
 * A test of 256 bits for the price of counting 64: masks that share no bit pick one word from four,
 * and that may differ from an expected one in only so many places. Belongs to one thread.
 */
public final class SignSieve {
  public final long[] masks = new long[4];
  public long expected;

  /** The most bits that may differ, for each 64 rows. */
  public final int[] limits;

  /** Room for the plain kernel. */
  final long[] differences;

  public SignSieve(int mostRows) {
    limits = new int[(mostRows + Long.SIZE - 1) / Long.SIZE];
    differences = new long[limits.length * Long.SIZE];
  }

  /**
   * Expects these bits. At each of the 64 places, the first word that is wanted there is picked.
   */
  public void set(long[] bits, long[] wanted) {
    long taken = 0;
    expected = 0;
    for (int word = 0; word < masks.length; word++) {
      masks[word] = wanted[word] & ~taken;
      expected |= bits[word] & masks[word];
      taken |= wanted[word];
    }
  }
}
