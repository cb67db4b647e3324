package org.tiepoint.index.internal.tree.cluster;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.KMeans;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** Clusters the rows of one node. */
record Splitter(
    MetricSpace space, int branching, int leafSize, int iterations, FirstCentroids seeding) {
  /** Centres settle on a sample of this many rows each; only the last assignment takes them all. */
  private static final int ROWS_PER_CENTRE = 128;

  /** At least two groups, none empty, each with its centre. */
  record Split(Rows centres, int[][] groups) {}

  /** Returns null for a leaf, whose rows are few or all the same. */
  @Nullable Split split(int[] rows, SplittableRandom random, Workers workers) {
    if (rows.length <= leafSize) {
      return null;
    }
    // A node just above the leaf size gets few children, so that leaves are worth a visit.
    int count = Math.min(branching, 1 + 2 * rows.length / leafSize);
    int[] sample = Ids.sample(rows, count * ROWS_PER_CENTRE, random);
    Means means = new Means(seeding.draw(space, sample, count, random), workers);
    means.refine(sample, iterations);
    Split split = means.split(rows);
    // Seeds that are all copies of one row separate nothing; the farthest rows do, if any can.
    return split != null
        ? split
        : new Means(FirstCentroids.GONZALES.draw(space, rows, count, random), workers).split(rows);
  }

  private final class Means implements KMeans {
    private final Workers workers;
    private Rows centres;

    Means(int[] seeds, Workers workers) {
      this.workers = workers;
      this.centres = space.rows().select(seeds);
    }

    @Override
    public int centreCount() {
      return centres.rows();
    }

    @Override
    public int[] assign(int[] rows) {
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

    /** Centres that lost all their rows are dropped. */
    @Override
    public void move(int[][] members) {
      FloatArrayList means = new FloatArrayList();
      for (int[] group : members) {
        if (group.length > 0) {
          means.addElements(means.size(), space.mean(group));
        }
      }
      centres = space.rowsAt(means.toFloatArray());
    }

    @Nullable Split split(int[] rows) {
      int[][] groups = members(rows);
      int[] used = IntStream.range(0, groups.length).filter(i -> groups[i].length > 0).toArray();
      int[][] members = new int[used.length][];
      Arrays.setAll(members, i -> groups[used[i]]);
      return used.length < 2 ? null : new Split(centres.select(used), members);
    }
  }

  private static int nearest(float[] distances) {
    long nearest = Long.MAX_VALUE;
    for (int centre = 0; centre < distances.length; centre++) {
      nearest = Math.min(nearest, Ranked.pack(distances[centre], centre));
    }
    return Ranked.id(nearest);
  }
}
