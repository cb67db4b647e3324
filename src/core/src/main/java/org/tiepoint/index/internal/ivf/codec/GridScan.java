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

  /** A neighbour is taken to lie outside the axes by this much of the share that the others did. */
  private static final float SHARE_OF_RESIDUAL = 0.7f;

  /** A budget counts hits, and a true distance as so many. */
  private static final int HITS_PER_DISTANCE = 6;

  /** Exact search passes so many rows in about the time of three hits. */
  private static final int ROWS_PER_HIT = 6;

  /** Any query may measure so many rows, and more for each neighbour that it wants. */
  private static final int FREE_DISTANCES = 48, DISTANCES_PER_NEIGHBOUR = 6;

  /** So many hits are measured at a time. */
  private static final int BLOCK = 64;

  private static final int SKIPPED = -1, REFUSED = -2;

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

  /** The squared distances measured so far, summed, and the part of that along the axes. */
  private final float[] wholeSums, projectedSums;

  private final int[] spent;

  private final int[] blockQueries = new int[BLOCK], blockRows = new int[BLOCK];
  private final float[] distances = new float[BLOCK];

  /** For each hit of the block: where its distance is, or why it has none. */
  private final int[] slots = new int[BLOCK];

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
    this.wholeSums = new float[queries.length];
    this.projectedSums = new float[queries.length];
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

  /**
   * Rows are measured a block at a time, as a branch between two distances keeps them from
   * overlapping.
   */
  private void rerank(PointTile tile, int hits, int[] rows, int first) {
    // A filter takes time even for the hits that it refuses.
    for (int hit = 0; hit < hits && batch.filter() != null; hit++) {
      spend(tile.hitPositions[hit], 1);
    }
    for (int from = 0; from < hits; from += BLOCK) {
      int to = Math.min(hits, from + BLOCK);
      measureAhead(tile, from, to, rows, first);
      for (int hit = from; hit < to; hit++) {
        int position = tile.hitPositions[hit], entry = tile.hitEntries[hit];
        int query = queries[position],
            row = rows[first + PointTile.row(entry)],
            slot = slots[hit - from];
        // A limit may have moved either way since the block began, and blocks must change no
        // result.
        if (PointTile.score(entry) < limits[position] && slot != REFUSED) {
          float distance = slot == SKIPPED ? computer.between(query, row) : distances[slot];
          accept(position, row, PointTile.score(entry), distance);
        }
      }
    }
  }

  /** Measures the hits that are allowed and below their limits, and gives each hit its slot. */
  private void measureAhead(PointTile tile, int from, int to, int[] rows, int first) {
    int count = 0;
    for (int hit = from; hit < to; hit++) {
      int position = tile.hitPositions[hit], entry = tile.hitEntries[hit];
      int query = queries[position], row = rows[first + PointTile.row(entry)];
      blockQueries[count] = query;
      blockRows[count] = row;
      if (batch.allows(query, row)) {
        int below = (PointTile.score(entry) - limits[position]) >>> 31;
        slots[hit - from] = count | (below - 1);
        count += below;
      } else {
        slots[hit - from] = REFUSED;
      }
    }
    computer.measurePairs(blockQueries, blockRows, count, distances);
  }

  private void accept(int position, int row, int score, float distance) {
    int query = queries[position];
    wholeSums[position] += distance * squarePerRaw;
    projectedSums[position] += (float) (2 * (score + halfNorms[position]));
    if (distance <= collector.bound(query)) {
      batch.offer(query, row, distance);
      limits[position] = limit(position);
    }
    spend(position, HITS_PER_DISTANCE);
  }

  private void spend(int position, int hits) {
    spent[position] += hits;
    if (spent[position] > budget && isOverBudget(position)) {
      batch.giveUp(queries[position]);
      limits[position] = -halfNorms[position] - 1;
    }
  }

  private boolean isOverBudget(int position) {
    long earned = (long) collector.wanted(queries[position]) * DISTANCES_PER_NEIGHBOUR;
    return spent[position] > budget + earned * HITS_PER_DISTANCE;
  }

  /**
   * A row that is sought scores less. Part of its distance lies outside the axes: a share like that
   * in the rows which this query has measured, but no more than the shortlist allows.
   */
  private int limit(int position) {
    int query = queries[position];
    if (collector.bound(query) == Float.MAX_VALUE) {
      return PointTile.NO_LIMIT;
    }
    float sought = steering.amongPoints(query) * squarePerRaw;
    float whole = wholeSums[position], projected = projectedSums[position];
    float shown = whole > projected ? 1 - SHARE_OF_RESIDUAL * (1 - projected / whole) : 1;
    float along = (float) Math.sqrt((shown > share ? shown : share) * sought) + margin;
    float limit = (along * along + noise) / 2 + 2 - (float) halfNorms[position];
    return limit < PointTile.NO_LIMIT ? (int) limit : PointTile.NO_LIMIT;
  }
}
