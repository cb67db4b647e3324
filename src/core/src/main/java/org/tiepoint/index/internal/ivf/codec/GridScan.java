package org.tiepoint.index.internal.ivf.codec;

import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.tile.PointTile;
import org.tiepoint.kernel.internal.tile.PointTiles;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Steering;

/**
 * Scores the visitors of a cell against its projected rows, and reranks those that score below a
 * visitor's limit. The limit follows what the visitor has found.
 *
 * <p>The first two constants are fitted so that {@code pairs.Accuracy} holds on every scene. The
 * others are costs, chosen so that no input of {@code pairs.Cliffs} is much slower than a scan.
 */
abstract class GridScan implements CellScan {
  /** A limit allows for so many standard errors of rounding. */
  private static final float ERRORS = 1.5f;

  /** A neighbour is taken to differ outside the axes by this share of what the others did. */
  private static final float SHARE_OF_RESIDUAL = 0.7f;

  /** A budget counts hits, and a true distance as so many. */
  private static final int HITS_PER_DISTANCE = 6;

  /** Exact search passes so many rows in about the time of three hits. */
  private static final int ROWS_PER_HIT = 6;

  /** Any query may measure so many rows, and more for each neighbour that it wants. */
  private static final int FREE_DISTANCES = 48, DISTANCES_PER_NEIGHBOUR = 6;

  private final Batch batch;
  private final Collector collector;
  private final Steering steering;
  private final int[] queries;
  private final int[] halfNorms;
  private final int[][] members;
  private final PointTiles tiles;
  private final DistanceComputer computer;
  private final float squarePerRaw;
  private final float share;
  private final float margin;
  private final float noise;
  private final int budget;

  /**
   * The score below which each query reranks a row. This array and the next two go by its position
   * in the batch.
   */
  private final int[] limits;

  /** The greatest squared distance outside the axes among the rows measured. */
  private final float[] residuals;

  private final int[] spent;
  private int[] fetchedQueries = {}, fetchedRows = {};

  /**
   * @param variance of the error in the difference of two points, along each axis
   */
  GridScan(Shortlist shortlist, float variance, int[][] members, Visitors visitors) {
    MetricSpace space = shortlist.space();
    this.batch = visitors.batch();
    this.collector = batch.collector();
    this.steering = batch.steering();
    this.queries = visitors.queries();
    this.halfNorms = visitors.points().halfNorms;
    this.members = members;
    this.tiles = visitors.tiles();
    this.computer = new DistanceComputer(batch.queries(), space);
    this.squarePerRaw = shortlist.projection().squarePerRaw();
    this.share =
        space.isEuclidean() ? visitors.leeway() * shortlist.share() : Float.POSITIVE_INFINITY;
    this.margin = ERRORS * (float) Math.sqrt(variance);
    this.noise = variance * (float) shortlist.projection().components();
    this.budget = FREE_DISTANCES * HITS_PER_DISTANCE + space.usableCount() / ROWS_PER_HIT;
    this.limits = new int[queries.length];
    this.residuals = new float[queries.length];
    this.spent = new int[queries.length];

    for (int position = 0; position < queries.length; position++) {
      limits[position] = limit(position);
    }
  }

  /** Returns the points of a cell, which are valid until the next call. */
  abstract PointTable table(int cell);

  @Override
  public void scan(int cell, int[] positions, int count) {
    scan(cell, positions, count, false);
  }

  /** The two rows that score least go first, and give each query a limit for the others. */
  @Override
  public void scanFirst(int cell, int[] positions, int count) {
    scan(cell, positions, count, true);
  }

  private void scan(int cell, int[] positions, int count, boolean seeds) {
    PointTable table = table(cell);
    for (int from = 0; from < count; ) {
      PointTile tile = tiles.load(positions, from, count, table);
      for (int first = 0; first < table.count(); first += PointTile.STRETCH) {
        tile.score(table, first);
        if (seeds && first == 0) {
          rerank(tile, tile.listLeastTwo(), members[cell], first);
        }
        rerank(tile, tile.listBelow(limits), members[cell], first);
      }
      from += tile.count();
    }
  }

  private void rerank(PointTile tile, int hits, int[] rows, int first) {
    fetch(tile, hits, rows, first);
    for (int i = 0; i < hits; i++) {
      int position = tile.hitPositions[i], entry = tile.hitEntries[i];
      if (PointTile.score(entry) < limits[position]) {
        measure(position, rows[first + PointTile.row(entry)], PointTile.score(entry));
      }
    }
  }

  private void fetch(PointTile tile, int hits, int[] rows, int first) {
    if (fetchedRows.length < hits) {
      fetchedQueries = new int[2 * hits];
      fetchedRows = new int[2 * hits];
    }
    for (int i = 0; i < hits; i++) {
      fetchedQueries[i] = queries[tile.hitPositions[i]];
      fetchedRows[i] = rows[first + PointTile.row(tile.hitEntries[i])];
    }
    computer.fetchPairs(fetchedQueries, fetchedRows, hits);
  }

  private void measure(int position, int row, int score) {
    int query = queries[position];
    spent[position]++;
    if (batch.allows(query, row)) {
      spent[position] += HITS_PER_DISTANCE - 1;
      float distance = computer.between(query, row);
      float residual = distance * squarePerRaw - (float) (2 * (score + halfNorms[position]));
      residuals[position] = residual > residuals[position] ? residual : residuals[position];
      if (distance <= collector.bound(query)) {
        batch.offer(query, row, distance);
        limits[position] = limit(position);
      }
    }
    if (spent[position] > budget && isOverBudget(position)) {
      batch.giveUp(query);
      limits[position] = -halfNorms[position] - 1;
    }
  }

  private boolean isOverBudget(int position) {
    long earned = (long) collector.wanted(queries[position]) * DISTANCES_PER_NEIGHBOUR;
    return spent[position] > budget + earned * HITS_PER_DISTANCE;
  }

  /**
   * A row that is sought scores less. Part of its distance lies outside the axes: as a rule a share
   * of it, but no more than this query has shown, which may be far away along the axes alone.
   */
  private int limit(int position) {
    int query = queries[position];
    if (collector.bound(query) == Float.MAX_VALUE) {
      return PointTile.NO_LIMIT;
    }
    float sought = steering.amongPoints(query) * squarePerRaw;
    float usual = share * sought;
    float shown = sought - SHARE_OF_RESIDUAL * residuals[position];
    float along = (float) Math.sqrt(shown > usual ? shown : usual) + margin;
    float limit = (along * along + noise) / 2 + 2 - (float) halfNorms[position];
    return limit < PointTile.NO_LIMIT ? (int) limit : PointTile.NO_LIMIT;
  }
}
