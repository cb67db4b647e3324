package org.tiepoint.data.internal;

import java.util.Arrays;

/**
 * Positions in the order of their keys, by a stable counting sort.
 *
 * @param starts bucket {@code b} is {@code positions[starts[b]..starts[b + 1])}
 */
public record Buckets(int[] starts, int[] positions) {
  /** Sorts the first {@code count} keys, each from 0 to below {@code buckets}. */
  public static Buckets sort(int[] keys, int count, int buckets) {
    int[] starts = new int[buckets + 1];
    for (int i = 0; i < count; i++) {
      starts[keys[i]]++;
    }
    for (int bucket = 1; bucket <= buckets; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    int[] positions = new int[count];
    for (int i = count - 1; i >= 0; i--) {
      positions[--starts[keys[i]]] = i;
    }
    return new Buckets(starts, positions);
  }

  /** Returns the positions that carry each key, in rising order. */
  public static int[][] groups(int[] keys, int buckets) {
    Buckets sorted = sort(keys, keys.length, buckets);
    int[][] groups = new int[buckets][];
    for (int b = 0; b < buckets; b++) {
      groups[b] = Arrays.copyOfRange(sorted.positions, sorted.starts[b], sorted.starts[b + 1]);
    }
    return groups;
  }
}
