package org.tiepoint.index.internal.tree.cluster;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** Clusters the rows of one node. */
record Splitter(MetricSpace space, int branching, int leafSize, int iterations, Seeding seeding) {
  /** Centres settle on a sample of this many rows each; only the last assignment takes them all. */
  private static final int ROWS_PER_CENTRE = 128;

  /** At least two groups, none empty, each with its centre. */
  record Split(Rows centres, int[][] groups) {}

  /** Null for a leaf: few rows, or all the same. */
  @Nullable Split split(int[] rows, SplittableRandom random, Workers workers) {
    if (rows.length <= leafSize) {
      return null;
    }
    // A node just above the leaf size gets few children, so that leaves are worth a visit.
    int count = Math.min(branching, 1 + 2 * rows.length / leafSize);
    int[] sample = Ids.sample(rows, count * ROWS_PER_CENTRE, random);
    Rows centres = space.rows().select(seeding.draw(space, sample, count, random));
    int[] labels = {};
    for (int round = 0; round < iterations; round++) {
      int[] next = assign(sample, centres, workers);
      if (Arrays.equals(next, labels)) {
        break;
      }
      labels = next;
      centres = means(sample, labels, centres.rows());
    }
    Split split = around(centres, rows, workers);
    // Seeds that are all copies of one row separate nothing; the farthest rows do, if any can.
    return split != null
        ? split
        : around(
            space.rows().select(Seeding.GONZALES.draw(space, rows, count, random)), rows, workers);
  }

  private @Nullable Split around(Rows centres, int[] rows, Workers workers) {
    int[][] groups = Buckets.groups(assign(rows, centres, workers), centres.rows());
    int[] used = IntStream.range(0, groups.length).filter(i -> groups[i].length > 0).toArray();
    int[][] members = new int[used.length][];
    Arrays.setAll(members, i -> Ids.pick(rows, groups[used[i]]));
    return used.length < 2 ? null : new Split(centres.select(used), members);
  }

  private int[] assign(int[] rows, Rows centres, Workers workers) {
    MetricSpace targets = space.with(centres);
    int[] labels = new int[rows.length];
    workers.ranges(
        rows.length,
        1024,
        65_536,
        (from, to) -> {
          DistanceComputer computer = new DistanceComputer(space, targets);
          int[] all = Ids.upTo(centres.rows());
          float[] distances = new float[all.length];
          for (int i = from; i < to; i++) {
            computer.measure(rows[i], all, 0, all.length, distances);
            labels[i] = nearest(distances);
          }
        });
    return labels;
  }

  private static int nearest(float[] distances) {
    long nearest = Long.MAX_VALUE;
    for (int centre = 0; centre < distances.length; centre++) {
      nearest = Math.min(nearest, Ranked.pack(distances[centre], centre));
    }
    return Ranked.id(nearest);
  }

  /** Centres that lost all their rows are dropped. */
  private Rows means(int[] rows, int[] labels, int count) {
    int dimensions = space.dimensions();
    float[] point = new float[dimensions];
    FloatArrayList means = new FloatArrayList();
    for (int[] group : Buckets.groups(labels, count)) {
      float[] mean = new float[dimensions];
      float weight = 1f / (float) group.length;
      for (int member : group) {
        space.coordinates(rows[member], point, 0);
        for (int d = 0; d < dimensions; d++) {
          mean[d] += point[d] * weight;
        }
      }
      if (group.length > 0) {
        means.addElements(means.size(), mean);
      }
    }
    return space.rowsAt(means.toFloatArray());
  }
}
