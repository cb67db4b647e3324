package org.tiepoint.search.internal.scan;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** A set of rows that is cleared in time proportional to its content. Belongs to one thread. */
public final class Visited {
  private final long[] bits;
  private int[] rows = new int[256];
  private int count;

  public Visited(int rowCount) {
    bits = new long[rowCount / Long.SIZE + 1];
  }

  /**
   * Adds {@code ids[from..to)}, and copies those that are new to {@code into}, from {@code at} on.
   * No branch depends on which they are, as the processor could not predict it.
   *
   * @return where the copies end
   */
  public int add(int[] ids, int from, int to, int[] into, int at) {
    rows = IntArrays.grow(rows, count + to - from);
    int end = at;
    for (int i = from; i < to; i++) {
      int row = ids[i];
      long word = bits[row >> 6];
      bits[row >> 6] = word | 1L << row;
      into[end] = row;
      end += (int) (~word >>> row) & 1;
    }
    System.arraycopy(into, at, rows, count, end - at);
    count += end - at;
    return end;
  }

  public int size() {
    return count;
  }

  public void clear() {
    if (count > bits.length / 8) {
      Arrays.fill(bits, 0);
    } else {
      for (int i = 0; i < count; i++) {
        bits[rows[i] >> 6] = 0;
      }
    }
    count = 0;
  }
}
