package org.tiepoint.index.internal.tree.split;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** Builds one tree, splitting each node at its mean along a direction that the axes choose. */
final class SplitTreeBuilder {
  /** A subtree is projected whole once its points fit this many floats, and so stay in cache. */
  private static final int TABLE_FLOATS = 1 << 17;

  private static final int LARGE_SAMPLE = 100;
  private static final int SMALL_SAMPLE = 32;

  /** A more lopsided split gives way to the median, which bounds the depth for any input. */
  private static final int WORST_IMBALANCE = 16;

  private static final int[] BLANK_NODE = new int[SplitTree.NODE];

  private final MetricSpace space;
  private final Axes axes;
  private final int leafSize;
  private final SplittableRandom random;
  private final int[] rows;
  private final float[] positions;
  private final float[] scratch;
  private final float[] table;
  private final int tableRows;

  /** Where the point of {@code rows[i]} starts in the table, while its subtree is held there. */
  private final int[] starts;

  private final float[] low;
  private final float[] high;
  private final IntArrayList nodes = new IntArrayList();

  SplitTreeBuilder(MetricSpace space, Axes axes, int leafSize, SplittableRandom random) {
    this.space = space;
    this.axes = axes;
    this.leafSize = leafSize;
    this.random = random;
    this.rows = space.usable();
    this.positions = new float[rows.length];
    this.starts = new int[rows.length];
    this.scratch = new float[space.dimensions()];
    this.tableRows = Math.min(rows.length, Math.max(LARGE_SAMPLE, TABLE_FLOATS / axes.size()));
    this.table = new float[tableRows * axes.size()];
    this.low = new float[axes.size()];
    this.high = new float[axes.size()];
    Arrays.fill(low, Float.NEGATIVE_INFINITY);
    Arrays.fill(high, Float.POSITIVE_INFINITY);
  }

  SplitTree build() {
    grow(0, rows.length, false);
    return new SplitTree(nodes.toIntArray(), rows);
  }

  private void grow(int from, int to, boolean parentInTable) {
    int node = nodes.size();
    nodes.addElements(node, BLANK_NODE);
    if (to - from <= leafSize) {
      nodes.set(node + SplitTree.FIRST, SplitTree.LEAF);
      nodes.set(node + SplitTree.LEAF_FROM, from);
      nodes.set(node + SplitTree.LEAF_TO, to);
      return;
    }
    boolean inTable = to - from <= tableRows;
    if (inTable && !parentInTable) {
      for (int i = from; i < to; i++) {
        project(i, i - from);
      }
    }
    Axes.Direction direction = axes.choose(table, sample(from, to, inTable), random);
    float threshold = locate(from, to, direction, inTable);
    int middle = partition(from, to, threshold);
    if (Math.min(middle - from, to - middle) <= (to - from) / WORST_IMBALANCE) {
      middle = sortByPosition(from, to);
      threshold = positions[middle];
    }

    // Boxes have extents only along single coordinates.
    boolean single = direction.second() == axes.size() - 1;
    int axis = direction.first();
    float boxLow = low[axis];
    float boxHigh = high[axis];
    nodes.set(node + SplitTree.FIRST, axis);
    nodes.set(node + SplitTree.SECOND, direction.second());
    nodes.set(node + SplitTree.THRESHOLD, Float.floatToIntBits(threshold));
    nodes.set(node + SplitTree.LOW, Float.floatToIntBits(boxLow));
    nodes.set(node + SplitTree.HIGH, Float.floatToIntBits(boxHigh));
    high[axis] = single ? threshold : boxHigh;
    grow(from, middle, inTable);
    high[axis] = boxHigh;
    nodes.set(node + SplitTree.RIGHT, nodes.size());
    low[axis] = single ? threshold : boxLow;
    grow(middle, to, inTable);
    low[axis] = boxLow;
  }

  private void project(int i, int slot) {
    starts[i] = slot * axes.size();
    axes.project(space, rows[i], scratch, table, starts[i]);
  }

  private int[] sample(int from, int to, boolean inTable) {
    int[] sample = new int[Math.min(to - from, inTable ? SMALL_SAMPLE : LARGE_SAMPLE)];
    for (int s = 0; s < sample.length; s++) {
      int i = from + (int) ((long) s * (to - from) / sample.length);
      if (!inTable) {
        project(i, s);
      }
      sample[s] = starts[i];
    }
    return sample;
  }

  /** Finds each row's position along the direction, and returns their mean. */
  private float locate(int from, int to, Axes.Direction direction, boolean inTable) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      positions[i] =
          inTable
              ? table[starts[i] + direction.first()] + table[starts[i] + direction.second()]
              : axes.along(space, rows[i], scratch, direction);
      sum += positions[i];
    }
    return (float) (sum / (to - from));
  }

  private int partition(int from, int to, float threshold) {
    int middle = from;
    for (int i = from; i < to; i++) {
      // Always swapping spares a branch that would be mispredicted for every other row.
      int goesLeft = positions[i] < threshold ? 1 : 0;
      swap(i, middle);
      middle += goesLeft;
    }
    return middle;
  }

  private int sortByPosition(int from, int to) {
    it.unimi.dsi.fastutil.Arrays.quickSort(
        from, to, (a, b) -> Float.compare(positions[a], positions[b]), this::swap);
    return (from + to) >>> 1;
  }

  private void swap(int a, int b) {
    Ids.swap(rows, a, b);
    Ids.swap(starts, a, b);
    float held = positions[a];
    positions[a] = positions[b];
    positions[b] = held;
  }
}
