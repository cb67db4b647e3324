package org.tiepoint.index.internal.ivf;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.KMeans;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.tile.PointTile;
import org.tiepoint.kernel.internal.tile.PointTiles;

/** The centroids of the cells, on the leading axes of projected rows. */
final class Centroids {
  /** The spacing of a centroid is taken from so many others. */
  private static final int ADJACENT = 8;

  /**
   * The first moves are long, so small samples show them. These rounds together cost as much as
   * one.
   */
  private static final int ROUGH_ROUNDS = 3;

  final PointTable table;

  /** The mean squared distance from each centroid to those next to it. */
  final float[] spacings;

  private Centroids(PointTable table, float[] spacings) {
    this.table = table;
    this.spacings = spacings;
  }

  /**
   * Runs k-means, each round on a new sample. Where points repeat, it may find fewer centroids than
   * asked for.
   */
  static Centroids fit(
      Points points,
      int sampleSize,
      int count,
      int axes,
      int rounds,
      SplittableRandom random,
      Workers workers) {
    Means means = new Means(points, new Points(count, axes), workers);
    int[] all = Ids.upTo(points.count);
    int[] first = Ids.sample(all, count, random);
    for (int centroid = 0; centroid < count; centroid++) {
      means.moveTo(centroid, new int[] {first[centroid]});
    }
    for (int round = rounds > 0 ? -ROUGH_ROUNDS : 0; round < rounds; round++) {
      int size = round < 0 ? Math.max(count, sampleSize / ROUGH_ROUNDS) : sampleSize;
      means.refine(Ids.sample(all, size, random), 1);
    }
    Points distinct = means.centroids.select(distinct(means.centroids));
    Points toured = distinct.select(tour(distinct));
    PointTable table = PointTable.of(toured, Ids.upTo(toured.count));
    return new Centroids(table, spacings(toured, table));
  }

  /**
   * An order in which each centroid is followed by the nearest one left. Cells are scanned in turn,
   * and adjacent ones share many visitors, which are then still in the cache.
   */
  private static int[] tour(Points centroids) {
    int[] order = Ids.upTo(centroids.count);
    PointTable table = PointTable.of(centroids, order);
    PointTiles tiles = new PointTiles(centroids, 1, table.count());
    int[] scores = new int[order.length];
    for (int step = 1; step < order.length; step++) {
      score(table, tiles, order[step - 1], scores);
      int next = step;
      for (int left = step + 1; left < order.length; left++) {
        next = scores[order[left]] < scores[order[next]] ? left : next;
      }
      int passed = order[step];
      order[step] = order[next];
      order[next] = passed;
    }
    return order;
  }

  private record Means(Points points, Points centroids, Workers workers) implements KMeans {
    @Override
    public int centreCount() {
      return centroids.count;
    }

    @Override
    public int[] assign(int[] positions) {
      PointTable table = PointTable.of(centroids, Ids.upTo(centroids.count));
      return cells(nearest(table, points, positions, workers));
    }

    @Override
    public void move(int[][] members) {
      for (int centroid = 0; centroid < members.length; centroid++) {
        if (members[centroid].length > 0) {
          moveTo(centroid, members[centroid]);
        }
      }
    }

    void moveTo(int centroid, int[] members) {
      int[] sums = new int[2 * centroids.stride];
      for (int member : members) {
        add(member, sums);
      }
      for (int axis = 0; axis < sums.length; axis++) {
        sums[axis] = Math.round((float) sums[axis] / (float) members.length);
      }
      centroids.set(centroid, sums);
    }

    private void add(int position, int[] sums) {
      for (int w = 0; w < centroids.stride; w++) {
        int word = points.words[position * points.stride + w];
        sums[2 * w] += Points.low(word);
        sums[2 * w + 1] += Points.high(word);
      }
    }
  }

  /** Lists the centroids that differ, as only the first of equal ones would get any rows. */
  private static int[] distinct(Points centroids) {
    int[] all = Ids.upTo(centroids.count);
    int[] nearest = cells(nearest(PointTable.of(centroids, all), centroids, all, Workers.SERIAL));
    int count = 0;
    for (int centroid = 0; centroid < nearest.length; centroid++) {
      // Rounded norms can also tie two that are a step apart, of which the first is its own
      // nearest.
      if (nearest[centroid] >= centroid) {
        all[count++] = centroid;
      }
    }
    return Arrays.copyOf(all, count);
  }

  private static float[] spacings(Points centroids, PointTable table) {
    float[] spacings = new float[centroids.count];
    PointTiles tiles = new PointTiles(centroids, 1, table.count());
    int[] scores = new int[table.count()];
    int adjacent = Math.min(ADJACENT, centroids.count - 1);
    for (int centroid = 0; centroid < spacings.length; centroid++) {
      score(table, tiles, centroid, scores);
      int[] least = least(scores, adjacent + 1);
      for (int rank = 1; rank <= adjacent; rank++) {
        spacings[centroid] += 2f * (float) (least[rank] - least[0]) / (float) adjacent;
      }
    }
    return spacings;
  }

  /** Returns so many of the least scores, in rising order. */
  static int[] least(int[] scores, int count) {
    int[] least = new int[count];
    Arrays.fill(least, PointTile.NO_LIMIT);
    for (int score : scores) {
      insert(score, least);
    }
    return least;
  }

  /** Scores one point against every row of the table. */
  static void score(PointTable table, PointTiles tiles, int position, int[] scores) {
    PointTile tile = tiles.load(new int[] {position}, 0, 1, table);
    for (int first = 0; first < table.count(); first += PointTile.STRETCH) {
      int rows = tile.score(table, first);
      for (int row = 0; row < rows; row++) {
        scores[first + row] = tile.scoreOf(0, row);
      }
    }
  }

  private static void insert(int score, int[] sorted) {
    int at = sorted.length - 1;
    if (score < sorted[at]) {
      for (; at > 0 && sorted[at - 1] > score; at--) {
        sorted[at] = sorted[at - 1];
      }
      sorted[at] = score;
    }
  }

  int count() {
    return spacings.length;
  }

  int axes() {
    return 2 * table.stride();
  }

  float meanSpacing() {
    float sum = 0;
    for (float spacing : spacings) {
      sum += spacing;
    }
    return sum / (float) spacings.length;
  }

  /** The {@linkplain PointTile entry} of the nearest centroid for each of these points. */
  static int[] nearest(PointTable table, Points points, int[] positions, Workers workers) {
    int[] entries = new int[positions.length];
    workers.ranges(
        positions.length,
        400,
        1 << 14,
        new Workers.Range() {
          @Override
          public void run(int from, int to) {
            nearest(table, PointTiles.forLeast(points, to - from), positions, from, to, entries);
          }
        });
    return entries;
  }

  static void nearest(
      PointTable table, PointTiles tiles, int[] positions, int from, int to, int[] entries) {
    for (int first = from; first < to; ) {
      PointTile tile = tiles.load(positions, first, to, table);
      System.arraycopy(tile.least(table), 0, entries, first, tile.count());
      first += tile.count();
    }
  }

  static int[] cells(int[] entries) {
    int[] cells = new int[entries.length];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = PointTile.row(entries[i]);
    }
    return cells;
  }

  static Centroids read(Input in, int components) {
    int axes = in.readInt(Points.GROUP, components, "number of axes");
    float[] spacings = in.readFloats(Input.ANY);
    Input.check(axes % Points.GROUP == 0, "number of axes");
    Input.check(spacings.length > 0 && spacings.length <= SpecTable.CELLS.max(), "number of cells");
    return new Centroids(PointTable.read(in, spacings.length, axes), spacings);
  }

  void write(Output out) {
    out.writeInt(axes());
    out.writeFloats(spacings);
    table.write(out);
  }
}
