package org.tiepoint.index.internal.ivf;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.Consumer;
import org.tiepoint.kernel.internal.quantize.CodeTable;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.LeastScores;

/**
 * One thread's search of an inverted file. Each query first sees its nearest cells. What it finds
 * there sets how far it goes on to look: a query with close neighbours needs few more cells. A
 * query's path never depends on the other queries, so neither does its result.
 */
public final class Probing {
  private static final Kernels KERNELS = KernelSet.CHOSEN;
  private static final int VISITED = LeastScores.STRUCK;

  /** Bounds the table of query-to-centre scores that one thread holds. */
  private static final int CENTRE_SCORES = 1 << 23;

  private final Batch batch;
  private final int[] queryIds;
  private final CellScan scan;
  private final int cellCount;
  private final int[][] centreScores;
  private final int[] nearestCell;
  private final int[] nearestScore;
  private final int[][] visitors;
  private final int[] visitorCount;

  /** Takes ownership of the scores, from each of the queries to each centre. */
  public Probing(Batch batch, int[] queryIds, int[][] centreScores, int cellCount, CellScan scan) {
    this.batch = batch;
    this.queryIds = queryIds;
    this.scan = scan;
    this.cellCount = cellCount;
    this.centreScores = centreScores;
    this.nearestCell = new int[queryIds.length];
    this.nearestScore = new int[queryIds.length];
    this.visitors = new int[cellCount][];
    Arrays.fill(visitors, IntArrays.DEFAULT_EMPTY_ARRAY);
    this.visitorCount = new int[cellCount];
  }

  /** Shares out the queries of a batch, in parts whose scores fit one thread. */
  public static void inParts(Batch batch, CodeTable centres, Consumer<int[]> search) {
    int[] queries = batch.queries().usable();
    int most = Math.max(64, Math.min(8192, CENTRE_SCORES / centres.count()));
    batch
        .workers()
        .ranges(
            queries.length,
            64,
            most,
            (from, to) -> search.accept(Arrays.copyOfRange(queries, from, to)));
  }

  /** Visits so many cells in any case, and then those within each multiple of the gap in turn. */
  public void run(int probes, float... reaches) {
    for (int position = 0; position < queryIds.length; position++) {
      int nearest = Clustering.nearest(centreScores[position], cellCount);
      nearestCell[position] = nearest;
      nearestScore[position] = centreScores[position][nearest];
      enqueue(position, nearest);
    }
    flush();
    for (int position = 0; position < queryIds.length && probes > 1; position++) {
      enqueueNearest(position, probes - 1);
    }
    flush();
    fillShortLists();
    for (float reach : reaches) {
      for (int position = 0; position < queryIds.length && reach > 0; position++) {
        enqueueWithin(position, reach);
      }
      flush();
    }
  }

  /**
   * Queries that hold fewer than k rows, for a filter or a small cell, see twice as many a round.
   */
  private void fillShortLists() {
    for (int more = 1; more < 2 * cellCount; more *= 2) {
      boolean queued = false;
      for (int position = 0; position < queryIds.length; position++) {
        int query = queryIds[position];
        if (!batch.collector().isSatisfied(query) && !batch.givenUp()[query]) {
          enqueueNearest(position, more);
          queued = true;
        }
      }
      if (!queued) {
        return;
      }
      flush();
    }
  }

  private void enqueueNearest(int position, int count) {
    for (int i = 0; i < Math.min(count, cellCount); i++) {
      int cell = Clustering.nearest(centreScores[position], cellCount);
      if (centreScores[position][cell] != VISITED) {
        enqueue(position, cell);
      }
    }
  }

  private void enqueueWithin(int position, float reach) {
    int query = queryIds[position];
    if (batch.givenUp()[query]) {
      return;
    }
    float gap = reach * scan.gap(query, nearestCell[position]);
    int limit =
        gap < LeastScores.MAX_SCORE - nearestScore[position]
            ? nearestScore[position] + (int) gap
            : LeastScores.MAX_SCORE;
    int[] scores = centreScores[position];
    for (int cell = 0;
        (cell = KERNELS.nextWithin(scores, cell, cellCount, limit)) < cellCount;
        cell++) {
      enqueue(position, cell);
    }
  }

  private void enqueue(int position, int cell) {
    centreScores[position][cell] = VISITED;
    int count = visitorCount[cell]++;
    visitors[cell] = IntArrays.grow(visitors[cell], count + 1);
    visitors[cell][count] = position;
  }

  private void flush() {
    for (int cell = 0; cell < cellCount; cell++) {
      if (visitorCount[cell] > 0) {
        scan.scan(cell, visitors[cell], visitorCount[cell]);
        visitorCount[cell] = 0;
      }
    }
  }
}
