package org.tiepoint.index.internal.ivf;

import java.util.Arrays;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.index.internal.ivf.codec.CellScan;
import org.tiepoint.index.internal.ivf.codec.Cells;
import org.tiepoint.index.internal.ivf.codec.Visitors;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.tile.PointTile;
import org.tiepoint.kernel.internal.tile.PointTiles;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Steering;

/**
 * One thread's search of an inverted file. Each query first sees its nearest cell. What it finds
 * there sets its <em>gate</em>: it goes on to the cells whose centroids score less. Each cell is
 * scanned once for all its visitors, but a query's path never depends on the others.
 */
final class Probing {
  /** A gate that has grown by less than this share of its gap is not worth another round. */
  private static final float LEAST_GROWTH = 0.2f;

  private static final int USUAL_VISITS = 8;

  private final Partition partition;

  private final Effort effort;
  private final Batch batch;
  private final Steering steering;
  private final int[] queries;
  private final int[] nearest;
  private final PointTiles tiles;
  private final CellScan scan;
  private final int[] sizes;
  private final long mostRows;

  /** The gate of each query. This array and the next two go by its position in the batch. */
  private final int[] gates;

  /** The gates of the round before, below which every cell has been seen. */
  private final int[] passed;

  private final int[] rowsSeen;

  /** The positions of the queries that wait to probe each cell. */
  private final int[][] visitors;

  private final int[] visitorCounts;

  /** Room for one query's scores, where a number of probes is given. */
  private final int[] centroidScores;

  Probing(IvfIndex index, Effort effort, Batch batch, Placement placed) {
    this.partition = index.partition;
    Cells cells = index.cells;
    this.effort = effort;
    this.batch = batch;
    this.steering = batch.steering();
    this.queries = placed.rows();
    this.nearest = placed.nearest();
    int mostScored = index.space.isBinary() ? partition.cells() : PointTile.STRETCH;
    this.tiles = new PointTiles(placed.points(), queries.length, mostScored);
    this.scan = cells.scan(new Visitors(batch, queries, placed.points(), tiles, effort.leeway()));
    this.sizes = index.sizes;
    this.mostRows =
        sizes.length == 1
            ? Long.MAX_VALUE
            : (long) (cells.shareWorthVisiting() * (double) index.space.usableCount());
    this.gates = new int[queries.length];
    this.passed = new int[queries.length];
    this.rowsSeen = new int[queries.length];
    this.visitors = new int[partition.cells()][];
    Arrays.fill(visitors, new int[0]);
    this.visitorCounts = new int[visitors.length];
    this.centroidScores = new int[effort.probes() > 1 ? visitors.length : 0];
  }

  void run() {
    for (int position = 0; position < queries.length; position++) {
      gates[position] = PointTile.score(nearest[position]);
      enqueue(position, PointTile.row(nearest[position]));
    }
    visit(true);
    int[] due = Ids.upTo(queries.length);
    for (int round = 0, count = due.length; (count = widenGates(due, count, round)) > 0; round++) {
      enqueueWithinGates(due, count);
      visit(false);
    }
  }

  /** Keeps in the list those that have further to go, and returns how many they are. */
  private int widenGates(int[] due, int count, int round) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (widenGate(due[i], round)) {
        due[kept++] = due[i];
      }
    }
    return kept;
  }

  private boolean widenGate(int position, int round) {
    int query = queries[position];
    if (batch.givenUp()[query] || gates[position] == PointTile.NO_LIMIT) {
      return false;
    }
    int cell = PointTile.row(nearest[position]), least = PointTile.score(nearest[position]);
    float gap = (float) (gates[position] - least);
    float wanted;
    if (!batch.collector().isSatisfied(query)) {
      // It holds fewer than k rows, for a filter or a small cell, and so has no bound yet.
      wanted = 2 * gap + partition.centroids().spacings[cell] / 8 + 1;
    } else {
      float reach = effort.reach();
      wanted = reach == 0 ? 0 : partition.gap(cell, steering.amongCells(query), reach) + 1;
    }
    if (round == 0 && effort.probes() > 1) {
      wanted = Math.max(wanted, gapOfProbes(position));
    }
    if (wanted < (1 + LEAST_GROWTH) * gap + 1) {
      return false;
    }
    passed[position] = gates[position];
    gates[position] =
        wanted < (float) (PointTile.NO_LIMIT - least) ? least + (int) wanted : PointTile.NO_LIMIT;
    return true;
  }

  private float gapOfProbes(int position) {
    if (effort.probes() >= partition.cells()) {
      return Float.POSITIVE_INFINITY;
    }
    Centroids.score(partition.centroids().table, tiles, position, centroidScores);
    int[] least = Centroids.least(centroidScores, effort.probes());
    return (float) (least[least.length - 1] - least[0] + 1);
  }

  private void enqueueWithinGates(int[] due, int count) {
    PointTable centroids = partition.centroids().table;
    for (int from = 0; from < count; ) {
      PointTile tile = tiles.load(due, from, count, centroids);
      for (int first = 0; first < centroids.count(); first += PointTile.STRETCH) {
        tile.score(centroids, first);
        enqueueHits(tile, tile.listBelow(gates), first);
      }
      from += tile.count();
    }
  }

  private void enqueueHits(PointTile tile, int hits, int firstCell) {
    int[] positions = tile.hitPositions, entries = tile.hitEntries;
    for (int i = 0; i < hits; i++) {
      enqueueIfNew(positions[i], entries[i] + firstCell);
    }
  }

  private void enqueueIfNew(int position, int entry) {
    if (PointTile.score(entry) >= passed[position] && entry != nearest[position]) {
      enqueue(position, PointTile.row(entry));
    }
  }

  private void enqueue(int position, int cell) {
    int count = visitorCounts[cell]++;
    if (count == visitors[cell].length) {
      visitors[cell] =
          Arrays.copyOf(
              visitors[cell], 2 * count + 1 + USUAL_VISITS * queries.length / visitors.length);
    }
    visitors[cell][count] = position;

    rowsSeen[position] += sizes[cell];
    if (rowsSeen[position] > mostRows) {
      batch.giveUp(queries[position]);
    }
  }

  private void visit(boolean first) {
    for (int cell = 0; cell < visitors.length; cell++) {
      if (visitorCounts[cell] > 0) {
        visit(cell, first);
      }
    }
  }

  private void visit(int cell, boolean first) {
    int count = dropGivenUp(visitors[cell], visitorCounts[cell]);
    visitorCounts[cell] = 0;
    if (count > 0 && sizes[cell] > 0) {
      batch.workers().checkInterrupt();
      if (first) {
        scan.scanFirst(cell, visitors[cell], count);
      } else {
        scan.scan(cell, visitors[cell], count);
      }
    }
  }

  private int dropGivenUp(int[] positions, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (!batch.givenUp()[queries[positions[i]]]) {
        positions[kept++] = positions[i];
      }
    }
    return kept;
  }
}
