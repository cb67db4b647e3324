package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.KMeans;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.DirectTile;

/**
 * The k-means clusters of a large set, which let a query skip most of it. A neighbour in another
 * cluster lies beyond the plane halfway to that cluster's centre. In many dimensions only a small
 * share of its distance goes in that one direction, so a cluster is visited if the plane is within
 * that share, the <em>reach</em>, of the sought distance.
 */
final class Clusters {
  private static final int SAMPLE_PER_CLUSTER = 96;
  private static final int ROUNDS = 4;
  private static final int ROWS_PER_TABLE = 496;
  private static final int REACH_SAMPLE = 1024;

  /** Of the share of a distance that goes towards the next cluster. */
  private static final double DEVIATIONS = 1.9;

  private final float[] centres;
  private final DirectTile.Table table;
  private final float reach;

  /** Between each two centres. */
  private final float[][] distances;

  /** Clusters with the rows of each. */
  record Fitted(Clusters clusters, int[][] members) {}

  private Clusters(float[] centres, int dimensions, float reach) {
    this.centres = centres;
    this.reach = reach;
    MetricSpace points = points(centres, dimensions);
    this.table = DirectTile.Table.of(points, Ids.upTo(points.rows().rows()));
    this.distances = new float[count()][count()];
    DirectTile tile = new DirectTile(points, count());
    for (int a = 0; a < count(); a++) {
      float[] squared = tile.distances(a, table);
      for (int b = 0; b < count(); b++) {
        distances[a][b] = (float) Math.sqrt(squared[b]);
      }
    }
  }

  private static MetricSpace points(float[] centres, int dimensions) {
    return MetricSpace.of(
        new FloatRows(centres.length / dimensions, dimensions, centres), Metric.L2);
  }

  static Fitted fit(MetricSpace space, int count, SplittableRandom random, Workers workers) {
    int[] rows = space.usable();
    int[] sample = Ids.sample(rows, count * SAMPLE_PER_CLUSTER, random);
    Means means = new Means(space, space.coordinates(Ids.sample(sample, count, random)), workers);
    means.refine(sample, ROUNDS);
    int[][] members = means.members(rows);
    Clusters unmeasured = new Clusters(means.centres, space.dimensions(), 1);
    float reach = unmeasured.measureReach(space, members, random);
    return new Fitted(new Clusters(means.centres, space.dimensions(), reach), members);
  }

  /**
   * Takes any two rows of a cluster, not neighbours: those may be copies, whose differences say
   * nothing about the queries to come. Rows further apart differ in fewer directions, if anything.
   */
  private float measureReach(MetricSpace space, int[][] members, SplittableRandom random) {
    DirectTile tile = new DirectTile(space, count());
    DistanceComputer computer = new DistanceComputer(space, space);
    float[] first = new float[count()];
    double squares = 0;
    int pairs = 0;
    for (int i = 0; i < REACH_SAMPLE; i++) {
      int own = i % count();
      int[] rows = members[own];
      if (rows.length == 0) {
        continue;
      }
      System.arraycopy(
          tile.distances(rows[random.nextInt(rows.length)], table), 0, first, 0, count());
      first[own] = Float.POSITIVE_INFINITY;
      int next = nearest(first, count());
      int a = rows[random.nextInt(rows.length)];
      int b = rows[random.nextInt(rows.length)];
      double along =
          gap(tile.distances(a, table), own, next) - gap(tile.distances(b, table), own, next);
      double share = along * along / computer.between(a, b);
      if (share <= 1.01) {
        squares += share;
        pairs++;
      }
    }
    return pairs < REACH_SAMPLE / 4
        ? 1
        : (float) Math.min(1, DEVIATIONS * Math.sqrt(squares / pairs));
  }

  /** From a point with these squared distances to the plane halfway between two centres. */
  private float gap(float[] squared, int own, int other) {
    return (squared[other] - squared[own]) / (2 * distances[own][other]);
  }

  private static int nearest(float[] distances, int count) {
    int nearest = 0;
    for (int i = 1; i < count; i++) {
      nearest = distances[i] < distances[nearest] ? i : nearest;
    }
    return nearest;
  }

  int count() {
    return table.rows();
  }

  /** For each cluster, the least raw distance sought at which the query must visit it. */
  float[] thresholds(DirectTile tile, int query) {
    float[] squared = tile.distances(query, table);
    int own = nearest(squared, count());
    float[] thresholds = new float[count()];
    for (int other = 0; other < thresholds.length; other++) {
      float distance = gap(squared, own, other) / reach;
      // Also catches NaN, from centres that coincide or distances that overflow.
      thresholds[other] =
          distance < Float.MAX_VALUE ? Math.min(distance * distance, Float.MAX_VALUE) : 0;
    }
    return thresholds;
  }

  static Clusters read(Input in, MetricSpace space, int count) {
    return new Clusters(
        in.readFloats(count * space.dimensions()), space.dimensions(), in.readFloat());
  }

  void write(Output out) {
    out.writeFloats(centres);
    out.writeFloat(reach);
  }

  private record Means(MetricSpace space, float[] centres, Workers workers) implements KMeans {
    @Override
    public int centreCount() {
      return centres.length / space.dimensions();
    }

    @Override
    public int[] assign(int[] rows) {
      MetricSpace points = points(centres, space.dimensions());
      int[] labels = new int[rows.length];
      workers.ranges(
          rows.length,
          1,
          ROWS_PER_TABLE,
          (from, to) -> {
            // The rows make the table, as there may be too few centres to fill its lanes.
            DirectTile.Table table = DirectTile.Table.of(space, Arrays.copyOfRange(rows, from, to));
            DirectTile tile = new DirectTile(points, table.rows());
            float[] least = tile.distances(0, table).clone();
            for (int centre = 1; centre < centreCount(); centre++) {
              float[] distances = tile.distances(centre, table);
              for (int i = 0; i < table.rows(); i++) {
                if (distances[i] < least[i]) {
                  least[i] = distances[i];
                  labels[from + i] = centre;
                }
              }
            }
          });
      return labels;
    }

    @Override
    public void move(int[][] members) {
      for (int centre = 0; centre < members.length; centre++) {
        if (members[centre].length > 0) {
          float[] mean = space.mean(members[centre]);
          System.arraycopy(mean, 0, centres, centre * mean.length, mean.length);
        }
      }
    }
  }
}
