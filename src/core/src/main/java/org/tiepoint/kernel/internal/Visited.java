package org.tiepoint.kernel.internal;

import java.util.Arrays;

/** A set of rows that is cleared in time proportional to its content. Belongs to one thread. */
public final class Visited {
  private final long[] bits;
  private int[] touched = new int[256];
  private int count;

  public Visited(int rows) {
    bits = new long[rows / Long.SIZE + 1];
  }

  /** Whether the row is new. */
  public boolean add(int row) {
    long word = bits[row >> 6];
    if ((word >>> row & 1) != 0) {
      return false;
    }
    bits[row >> 6] = word | 1L << row;
    if (count == touched.length) {
      touched = Arrays.copyOf(touched, 2 * count);
    }
    touched[count++] = row >> 6;
    return true;
  }

  public void clear() {
    for (int i = 0; i < count; i++) {
      bits[touched[i]] = 0;
    }
    count = 0;
  }
}
