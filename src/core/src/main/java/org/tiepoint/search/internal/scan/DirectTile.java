package org.tiepoint.search.internal.scan;

import java.util.Arrays;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * True distances from one query to all rows of a {@link Table}, a row in each lane. It is for
 * metrics and data on which codes rule out too little. Sums are taken in the order of {@code
 * Kernels}, so they have the same bits. Belongs to one thread.
 */
public final class DirectTile {
  private static final int PARTIAL_SUMS = 8;

  /** Rows as floats, transposed: an array for each coordinate, and last one of zeros. */
  public record Table(float[][] coordinates, int rows) {
    public static Table of(MetricSpace space, int[] ids) {
      float[][] coordinates = new float[space.dimensions() + 1][lanes(ids.length)];
      float[] point = new float[space.dimensions()];
      for (int i = 0; i < ids.length; i++) {
        space.coordinates(ids[i], point, 0);
        for (int d = 0; d < point.length; d++) {
          coordinates[d][i] = point[d];
        }
      }
      return new Table(coordinates, ids.length);
    }
  }

  private final MetricSpace queries;
  private final int width;
  private final float[] query;
  private final float[][] sums;

  public DirectTile(MetricSpace queries, int mostRows) {
    this.queries = queries;
    this.width = queries.dimensions();
    this.query = new float[width + 1];
    this.sums = new float[PARTIAL_SUMS][lanes(mostRows)];
  }

  private static int lanes(int rows) {
    return Math.max(rows, Panel.LONG_LOOP);
  }

  /** Bytes are summed as integers elsewhere, which floats match only up to 2^24. */
  public static boolean suits(MetricSpace space) {
    return !space.isBinary()
        && (space.rows() instanceof FloatRows
            || space.metric() == Metric.L1
            || space.dimensions() <= (1 << 24) / (255 * 255));
  }

  /** The raw distance to each row, valid until the next call. */
  public float[] distances(int queryRow, Table table) {
    queries.coordinates(queryRow, query, 0);
    int lanes = lanes(table.rows);
    int whole = width & -PARTIAL_SUMS;
    for (int partial = 0; partial < PARTIAL_SUMS; partial++) {
      Arrays.fill(sums[partial], 0, lanes, 0);
      addTerms(table, partial, whole, PARTIAL_SUMS, sums[partial]);
    }
    for (int partial = 0; partial < 4; partial++) {
      add(sums[partial], sums[partial + 4], lanes);
    }
    add(sums[0], sums[1], lanes);
    add(sums[2], sums[3], lanes);
    add(sums[0], sums[2], lanes);
    float[] distances = sums[0];
    addTerms(table, whole, width, 1, distances);
    for (int r = 0; queries.metric() == Metric.INNER_PRODUCT && r < table.rows; r++) {
      distances[r] = 1 - distances[r];
    }
    return distances;
  }

  /** Two coordinates a pass; the table's zeros stand in for one that is missing. */
  private void addTerms(Table table, int from, int to, int step, float[] into) {
    int lanes = lanes(table.rows);
    for (int d = from; d < to; d += 2 * step) {
      int e = d + step < to ? d + step : width;
      float[] xs = table.coordinates[d], ys = table.coordinates[e];
      if (queries.metric() == Metric.L1) {
        addMagnitudes(xs, query[d], ys, query[e], into, lanes);
      } else if (queries.metric() == Metric.INNER_PRODUCT) {
        addProducts(xs, query[d], ys, query[e], into, lanes);
      } else {
        addSquares(xs, query[d], ys, query[e], into, lanes);
      }
    }
  }

  private static void addSquares(
      float[] xs, float x, float[] ys, float y, float[] sums, int lanes) {
    for (int r = 0; r < lanes; r++) {
      sums[r] = sums[r] + (xs[r] - x) * (xs[r] - x) + (ys[r] - y) * (ys[r] - y);
    }
  }

  private static void addMagnitudes(
      float[] xs, float x, float[] ys, float y, float[] sums, int lanes) {
    for (int r = 0; r < lanes; r++) {
      sums[r] = sums[r] + Math.abs(xs[r] - x) + Math.abs(ys[r] - y);
    }
  }

  private static void addProducts(
      float[] xs, float x, float[] ys, float y, float[] sums, int lanes) {
    for (int r = 0; r < lanes; r++) {
      sums[r] = sums[r] + xs[r] * x + ys[r] * y;
    }
  }

  private static void add(float[] sums, float[] terms, int lanes) {
    for (int r = 0; r < lanes; r++) {
      sums[r] += terms[r];
    }
  }
}
