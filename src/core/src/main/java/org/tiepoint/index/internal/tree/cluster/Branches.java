package org.tiepoint.index.internal.tree.cluster;

import it.unimi.dsi.fastutil.ints.IntArrays;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.index.internal.MinHeap;

/**
 * The priority queue of unexplored nodes. Most are never taken, so only the nearest of each group
 * of siblings enters the heap, and the next one when that is taken. Belongs to one thread.
 */
final class Branches {
  private static final int TAKEN = Integer.MAX_VALUE;

  /** A group is its first node and its size, and then a key for each sibling. */
  private static final int HEADER = 2;

  private final MinHeap nearestOfGroups = new MinHeap();
  private int[] groups = new int[1024];
  private int end;

  boolean isEmpty() {
    return nearestOfGroups.isEmpty();
  }

  void clear() {
    nearestOfGroups.clear();
    end = 0;
  }

  /** Takes the distances of {@code count} nodes from {@code first} on, and returns the nearest. */
  int addAllButNearest(int first, float[] distances, int count) {
    int group = end;
    end += HEADER + count;
    groups = IntArrays.grow(groups, end);
    groups[group] = first;
    groups[group + 1] = count;
    // A key's last bits give way to the sibling's position, so that a minimum also tells whose.
    int distanceBits = ~positionBits(count);
    int least = TAKEN;
    for (int i = 0; i < count; i++) {
      int key = ((int) (Ranked.pack(distances[i], 0) >> 33) & distanceBits) | i;
      groups[group + HEADER + i] = key;
      least = Math.min(least, key);
    }
    return take(group, least);
  }

  int takeNearest() {
    long nearest = nearestOfGroups.pop();
    return take((int) nearest, (int) (nearest >> 32));
  }

  private int take(int group, int key) {
    int count = groups[group + 1];
    int position = key & positionBits(count);
    groups[group + HEADER + position] = TAKEN;
    int next = TAKEN;
    for (int i = group + HEADER; i < group + HEADER + count; i++) {
      next = Math.min(next, groups[i]);
    }
    if (next != TAKEN) {
      nearestOfGroups.push((long) next << 32 | group);
    }
    return groups[group] + position;
  }

  private static int positionBits(int count) {
    return 2 * Integer.highestOneBit(count) - 1;
  }
}
