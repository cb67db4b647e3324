package org.tiepoint.index.internal.tree.split;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * One tree, flat. A node is {@link #NODE} ints, and its left child comes right after it.
 *
 * @param rows each leaf is a stretch of these
 */
record SplitTree(int[] nodes, int[] rows) {
  /** The two coordinates that are summed; a leaf has {@link #LEAF} as its first. */
  static final int FIRST = 0;

  static final int SECOND = 1;

  /** Where the right child starts. */
  static final int RIGHT = 2;

  /**
   * These fields hold float bits: the split, and the extent of the node's box along the same
   * direction.
   */
  static final int THRESHOLD = 3;

  static final int LOW = 4;
  static final int HIGH = 5;
  static final int NODE = 6;

  static final int LEAF = -1;
  static final int LEAF_FROM = 1;
  static final int LEAF_TO = 2;

  static SplitTree read(Input in, MetricSpace space, int axes) {
    int[] rows = in.readIds(space.usableCount(), space.rows().rows());
    int[] nodes = in.readInts(Input.ANY);
    Input.check(nodes.length > 0 && nodes.length % NODE == 0, "tree size");
    for (int at = 0; at < nodes.length; at += NODE) {
      if (nodes[at + FIRST] == LEAF) {
        Input.check(nodes[at + LEAF_FROM] >= 0 && nodes[at + LEAF_TO] <= rows.length, "leaf");
      } else {
        int right = nodes[at + RIGHT];
        Input.check(right > at + NODE && right < nodes.length && right % NODE == 0, "child");
        Input.check(
            Math.min(nodes[at + FIRST], nodes[at + SECOND]) >= 0
                && Math.max(nodes[at + FIRST], nodes[at + SECOND]) < axes,
            "split axis");
      }
    }
    return new SplitTree(nodes, rows);
  }

  void write(Output out) {
    out.writeInts(rows);
    out.writeInts(nodes);
  }
}
