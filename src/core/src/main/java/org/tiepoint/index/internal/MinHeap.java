package org.tiepoint.index.internal;

import it.unimi.dsi.fastutil.longs.LongArrays;

/** A four-way heap of longs: half the levels of a binary one, and each level in one cache line. */
public final class MinHeap {
  private static final int WAYS = 4;

  private long[] items = new long[256];
  private int size;

  public boolean isEmpty() {
    return size == 0;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public long peek() {
    return items[0];
  }

  public void push(long item) {
    items = LongArrays.grow(items, size + WAYS + 1);
    int at = size++;
    for (; at > 0 && items[(at - 1) / WAYS] > item; at = (at - 1) / WAYS) {
      items[at] = items[(at - 1) / WAYS];
    }
    items[at] = item;
  }

  public long pop() {
    long least = items[0];
    replaceLeast(items[--size]);
    return least;
  }

  /** A pop and a push in one pass. */
  public void replaceLeast(long item) {
    for (int i = 0; i < WAYS - 1; i++) {
      items[size + i] = Long.MAX_VALUE;
    }
    int at = 0;
    for (int first = 1; first < size; first = WAYS * at + 1) {
      int a = items[first + 1] < items[first] ? first + 1 : first;
      int b = items[first + 3] < items[first + 2] ? first + 3 : first + 2;
      int child = items[b] < items[a] ? b : a;
      if (items[child] >= item) {
        break;
      }
      items[at] = items[child];
      at = child;
    }
    items[at] = item;
  }
}
