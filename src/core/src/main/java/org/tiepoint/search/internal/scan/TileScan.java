package org.tiepoint.search.internal.scan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.KernelHints;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.LeastScores;
import org.tiepoint.kernel.internal.simd.Panel;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;

/**
 * Scores panels for groups of queries, and offers the rows that the quantizer cannot rule out, at
 * their true distances. Belongs to one thread.
 */
public final class TileScan {
  private static final Kernels KERNELS = KernelSet.CHOSEN;

  /** Each two seeds cost a pass over the scores; without a bound, every row costs its distance. */
  private static final int MOST_SEEDS = 32;

  /** A query crowds a panel if more than one row in so many is within its limit. */
  private static final int ROWS_PER_HIT = 16;

  private static final int CROWDING_TO_TRANSPOSE = 3;

  private final MetricSpace space;
  private final Quantizer quantizer;
  private final Batch batch;
  private final Collector collector;
  private final PendingRows pending;
  private final int[] queryIds;
  private final Codes queries;
  private final int[][] scores;
  private final float scorePerRaw;
  private final boolean lossless;
  private final boolean twoSuffice;
  private final boolean[] finished;

  /** The rows of the panel in hand, transposed once enough queries have crowded it. */
  private DirectTile.@Nullable Table table;

  private @Nullable DirectTile direct;
  private int crowdingQueries;

  /** Written only so that the compiler keeps the loads that fetch ahead. */
  @SuppressWarnings("unused")
  private int fetched;

  /**
   * @param panelRows the rows of the largest panel to come
   */
  public TileScan(
      MetricSpace space, Quantizer quantizer, Batch batch, int[] queryIds, int panelRows) {

    this.space = space;
    this.quantizer = quantizer;
    this.batch = batch;
    this.collector = batch.collector();
    this.pending = new PendingRows(space, batch);
    this.queryIds = queryIds;
    this.queries = quantizer.encode(batch.queries(), queryIds);

    this.scorePerRaw = quantizer.scorePerRaw();
    this.lossless = quantizer.isLossless();

    this.twoSuffice =
        lossless && batch.filter() == null && !collector.isRadius() && collector.wanted(0) <= 2;
    this.scores = Panel.scores(Math.min(KernelHints.queries(lossless), queryIds.length), panelRows);
    this.finished = new boolean[scores.length];
  }

  /** Scans a panel of the rows {@code rowIds} for the first {@code count} query positions given. */
  public void scan(Panel panel, int[] rowIds, int[] which, int count) {
    fetched = panel.fetch();
    table = null;
    crowdingQueries = 0;
    for (int first = 0; first < count; first += scores.length) {
      int tiled = Math.min(scores.length, count - first);
      if (crowdingQueries > CROWDING_TO_TRANSPOSE + first / 2) {
        scanDirectly(rowIds, which, first, count);
        break;
      }
      quantizer.tile(panel, queries, which, first, tiled, scores);
      boolean seeded = false;
      for (int i = 0; i < tiled; i++) {
        int query = queryIds[which[first + i]];
        boolean seeds = panel.count > 0 && !collector.isSatisfied(query);
        finished[i] = seeds && seed(query, scores[i], panel.count, rowIds);
        seeded |= seeds;
      }
      if (seeded) {
        pending.flush();
      }
      for (int i = 0; i < tiled; i++) {
        if (!finished[i]) {
          collect(which[first + i], scores[i], panel, rowIds);
        }
      }
    }
    pending.flush();
  }

  /** Where most queries have crowded the panel, its codes are not worth scoring for the others. */
  private void scanDirectly(int[] rowIds, int[] which, int from, int to) {
    Arrays.fill(scores[0], 0);
    for (int i = from; i < to; i++) {
      collectDirectly(queryIds[which[i]], 0, 0, scores[0], rowIds);
    }
  }

  /** Gives a query that has no bound yet its best scores, and tells whether that was all. */
  private boolean seed(int query, int[] rowScores, int rows, int[] rowIds) {
    for (int taken = 0; taken < Math.min(collector.wanted(query), MOST_SEEDS); taken += 2) {
      long two = KERNELS.leastTwo(rowScores, Math.min(rows, LeastScores.MAX_COUNT));
      take(query, LeastScores.first(two), rowScores, rowIds);
      take(query, LeastScores.second(two), rowScores, rowIds);
    }
    return twoSuffice && rows <= LeastScores.MAX_COUNT;
  }

  private void take(int query, int entry, int[] rowScores, int[] rowIds) {
    if (LeastScores.score(entry) != LeastScores.STRUCK) {
      offer(query, rowIds[LeastScores.position(entry)], LeastScores.score(entry));
      rowScores[LeastScores.position(entry)] = LeastScores.STRUCK;
    }
  }

  private void collect(int position, int[] rowScores, Panel panel, int[] rowIds) {
    int query = queryIds[position];
    int rows = panel.count;
    int limit = limit(query, queries.slack[position] + panel.slack);
    int hitsToCrowd = DirectTile.suits(space) ? MOST_SEEDS + rows / ROWS_PER_HIT : -1;
    for (int at = 0; (at = KERNELS.nextWithin(rowScores, at, rows, limit)) < rows; at++) {
      if (hitsToCrowd-- == 0 && ++crowdingQueries >= CROWDING_TO_TRANSPOSE) {
        collectDirectly(query, at, limit, rowScores, rowIds);
        return;
      }
      offer(query, rowIds[at], rowScores[at]);
      limit = lossless ? limit(query, 0) : limit;
    }
  }

  /** Offers the same rows as {@link #collect} would from here on, but measures all in one go. */
  private void collectDirectly(int query, int from, int limit, int[] rowScores, int[] rowIds) {
    if (direct == null) {
      direct = new DirectTile(batch.queries(), rowScores.length);
    }
    if (table == null) {
      table = DirectTile.Table.of(space, rowIds);
    }
    float[] all = direct.distances(query, table);
    for (int at = from; at < rowIds.length; at++) {
      if (all[at] <= collector.bound(query)
          && rowScores[at] <= limit
          && batch.allows(query, rowIds[at])) {
        batch.offer(query, rowIds[at], all[at]);
      }
    }
  }

  private void offer(int query, int row, int score) {
    if (!lossless) {
      pending.add(query, row);
    } else if (batch.allows(query, row)) {
      batch.offer(query, row, (float) score);
    }
  }

  /** The largest score that a row within the bound may have. */
  private int limit(int query, float slack) {
    float limit = collector.bound(query);
    if (!lossless && limit < Float.MAX_VALUE) {
      // (distance + slack)^2 / 2, with room for the float rounding of true distances.
      float score = limit * scorePerRaw;
      limit = (score + slack * (float) Math.sqrt(2 * score) + slack * slack / 2) * 1.001f + 2;
    }
    return limit < LeastScores.MAX_SCORE ? (int) limit : LeastScores.MAX_SCORE;
  }
}
