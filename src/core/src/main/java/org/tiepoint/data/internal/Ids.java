package org.tiepoint.data.internal;

import java.util.SplittableRandom;

/** Small helpers for arrays of row numbers. */
public final class Ids {
  private Ids() {}

  public static int[] upTo(int count) {
    return range(0, count);
  }

  public static int[] range(int from, int to) {
    int[] ids = new int[to - from];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = from + i;
    }
    return ids;
  }

  /** At most {@code count} distinct ids in their given order, one from each equal stretch. */
  public static int[] sample(int[] ids, int count, SplittableRandom random) {
    if (count >= ids.length) {
      return ids;
    }
    int[] sample = new int[count];
    for (int i = 0; i < count; i++) {
      int from = (int) ((long) i * ids.length / count);
      int to = (int) ((i + 1L) * ids.length / count);
      sample[i] = ids[from + random.nextInt(to - from)];
    }
    return sample;
  }

  public static int[] shuffled(int[] ids, SplittableRandom random) {
    int[] order = ids.clone();
    for (int i = order.length - 1; i > 0; i--) {
      swap(order, i, random.nextInt(i + 1));
    }
    return order;
  }

  public static void swap(int[] ids, int a, int b) {
    int held = ids[a];
    ids[a] = ids[b];
    ids[b] = held;
  }

  /** {@code values[at]} for each of {@code positions}. */
  public static int[] pick(int[] values, int[] positions) {
    int[] picked = new int[positions.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values[positions[i]];
    }
    return picked;
  }
}
