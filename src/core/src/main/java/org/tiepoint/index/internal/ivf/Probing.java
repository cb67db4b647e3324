package org.tiepoint.index.internal.ivf;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.collect.RatioPruning;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.TileScan;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.LeastScores;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * One thread's search of an inverted file. Each query first sees its nearest cells. What it finds
 * there sets how far it goes on to look: a query with close neighbours needs few more cells. A
 * query's path never depends on the other queries, so neither does its result.
 */
final class Probing {
  private static final Kernels KERNELS = KernelSet.CHOSEN;
  private static final int VISITED = LeastScores.STRUCK;

  /** Looking part of the way first tightens the bound, which spares most of the farthest cells. */
  private static final float[] SHARES_OF_REACH = {0.4f, 1};

  private final Layout layout;
  private final Collector collector;
  private final int[] queryIds;
  private final TileScan scan;
  private final IntFunction<Panel> panels;
  private final @Nullable RatioPruning focus;
  private final int cellCount;
  private final int[][] centreScores;
  private final int[] nearestScore;
  private final int[][] visitors;
  private final int[] visitorCount;

  Probing(Layout layout, Batch batch, int[] queryIds, TileScan.Shortlist shortlist) {
    this.focus = shortlist.focused() ? batch.pruning() : null;
    this.layout = layout;
    this.collector = batch.collector();
    this.queryIds = queryIds;
    this.scan =
        new TileScan(
            layout.space(), layout.quantizer(), batch, queryIds, shortlist, layout.largestCell());
    this.panels = layout.cells().reader();
    this.cellCount = layout.members().length;
    this.centreScores = layout.centres().scoreAll(scan.queries());
    this.nearestScore = new int[queryIds.length];
    this.visitors = new int[cellCount][];
    Arrays.fill(visitors, IntArrays.DEFAULT_EMPTY_ARRAY);
    this.visitorCount = new int[cellCount];
  }

  void run(int probes, float reach) {
    for (int position = 0; position < queryIds.length; position++) {
      int nearest = Clustering.nearest(centreScores[position], cellCount);
      nearestScore[position] = centreScores[position][nearest];
      enqueue(position, nearest);
    }
    flush();
    for (int position = 0; position < queryIds.length && probes > 1; position++) {
      enqueueNearest(position, probes - 1);
    }
    flush();
    fillShortLists();
    for (int round = 0; round < SHARES_OF_REACH.length && reach > 0; round++) {
      for (int position = 0; position < queryIds.length; position++) {
        enqueueWithin(position, reach * SHARES_OF_REACH[round]);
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
        if (!collector.isSatisfied(queryIds[position])) {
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
    float gap =
        reach
            * layout.gapPerReach(
                Math.max(0, focus != null ? focus.focus(query) : collector.bound(query)));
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
        scan.scan(panels.apply(cell), layout.members()[cell], visitors[cell], visitorCount[cell]);
        visitorCount[cell] = 0;
      }
    }
  }
}
