package org.tiepoint.index.internal.tree.cluster;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** Ways to draw the first centroids. */
enum FirstCentroids {
  RANDOM,
  /** Each seed is the row farthest from those before it (Gonzalez, 1985). */
  GONZALES,
  /** Each seed is drawn in proportion to its squared distance (Arthur and Vassilvitskii, 2007). */
  KMEANS_PLUS_PLUS;

  /** Fewer than {@code count} come back where the rest would be copies. */
  int[] draw(MetricSpace space, int[] rows, int count, SplittableRandom random) {
    if (this == RANDOM) {
      return Ids.sample(rows, count, random);
    }
    DistanceComputer computer = new DistanceComputer(space, space);
    IntArrayList seeds = new IntArrayList();
    float[] distances = new float[rows.length];
    Arrays.fill(distances, Float.MAX_VALUE);
    for (int next = random.nextInt(rows.length); next >= 0 && seeds.size() < count; ) {
      seeds.add(rows[next]);
      for (int i = 0; i < rows.length; i++) {
        float distance = computer.between(rows[next], rows[i]);
        distances[i] = distance < distances[i] ? Math.max(0, distance) : distances[i];
      }
      next = this == GONZALES ? farthest(distances) : weighted(distances, random);
    }
    return seeds.toIntArray();
  }

  private static int farthest(float[] distances) {
    int best = 0;
    for (int i = 1; i < distances.length; i++) {
      best = distances[i] > distances[best] ? i : best;
    }
    return distances[best] > 0 ? best : -1;
  }

  private static int weighted(float[] distances, SplittableRandom random) {
    double total = 0;
    for (float distance : distances) {
      total += distance;
    }
    double left = random.nextDouble() * total;
    for (int i = 0; i < distances.length; i++) {
      left -= distances[i];
      if (left < 0) {
        return i;
      }
    }
    return -1;
  }
}
