package org.tiepoint.index.internal;

import java.util.Arrays;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;

/** Lloyd's iteration (1982), for centres in whatever form their index scores fastest. */
public interface KMeans {
  int centreCount();

  /** The nearest centre of each row. */
  int[] assign(int[] rows);

  /** Moves each centre to the mean of its members, which may be none. */
  void move(int[][] members);

  /** Stops early once no row changes its centre. */
  default void refine(int[] sample, int rounds) {
    int[] before = {};
    for (int round = 0; round < rounds; round++) {
      int[] labels = assign(sample);
      if (Arrays.equals(labels, before)) {
        return;
      }
      move(members(sample, labels));
      before = labels;
    }
  }

  /** The rows that are nearest to each centre. */
  default int[][] members(int[] rows) {
    return members(rows, assign(rows));
  }

  private int[][] members(int[] rows, int[] labels) {
    int[][] members = Buckets.groups(labels, centreCount());
    for (int centre = 0; centre < members.length; centre++) {
      members[centre] = Ids.pick(rows, members[centre]);
    }
    return members;
  }
}
