package org.tiepoint.index.internal.lsh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.tiepoint.index.internal.MinHeap;

/**
 * Which key bits to flip, likeliest first (Lv et al., 2007). Bit 0 stands for the least sure bit.
 */
final class ProbeSequence {
  private ProbeSequence() {}

  /**
   * @param equallySure whether all bits are alike, so that fewer flips always come first
   */
  static int[] first(int count, int bits, boolean equallySure) {
    IntArrayList masks = IntArrayList.of(0);
    MinHeap candidates = new MinHeap();
    candidates.push(ranked(1, equallySure));
    while (masks.size() < count && !candidates.isEmpty()) {
      int mask = (int) candidates.pop();
      masks.add(mask);
      int top = Integer.highestOneBit(mask);
      if (Integer.numberOfTrailingZeros(top) < bits - 1) {
        candidates.push(ranked(mask ^ top ^ top << 1, equallySure));
        candidates.push(ranked(mask | top << 1, equallySure));
      }
    }
    return masks.toIntArray();
  }

  private static long ranked(int mask, boolean equallySure) {
    long cost = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      int rank = Integer.numberOfTrailingZeros(rest) + 1;
      cost += equallySure ? 1 : rank * (rank + 1);
    }
    return cost << 32 | Integer.toUnsignedLong(mask);
  }
}
