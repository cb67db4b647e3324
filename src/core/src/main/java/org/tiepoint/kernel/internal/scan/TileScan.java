package org.tiepoint.kernel.internal.scan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.LeastScores;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * Scores panels for groups of queries, and offers the rows that the quantizer cannot rule out, at
 * their true distances. Belongs to one thread.
 */
public final class TileScan {
  private static final Kernels KERNELS = KernelSet.CHOSEN;

  /**
   * Which rows get their true distance.
   *
   * @param factor those whose score is within this factor of the bound; 0 for all that could be
   * @param focused whether to lean on the collector's focus
   */
  public record Shortlist(float factor, boolean focused) {
    public static final Shortlist PROVEN = new Shortlist(0, false);
  }

  /** Each two seeds cost a pass over the scores; without a bound, every row costs its distance. */
  private static final int MOST_SEEDS = 32;

  private final Quantizer quantizer;
  private final Batch batch;
  private final Collector collector;
  private final DistanceComputer computer;
  private final int[] queryIds;
  private final Codes queries;
  private final int[][] scores;
  private final Shortlist shortlist;
  private final float scorePerRaw;
  private final boolean lossless;
  private final boolean bounded;
  private final boolean twoSuffice;
  private final boolean[] finished;

  /** Shortlisted pairs wait here, to be measured in one loop whose cache misses overlap. */
  private final int[] pendingQueries = new int[64];

  private final int[] pendingRows = new int[pendingQueries.length];
  private final float[] distances = new float[pendingQueries.length];
  private int pending;

  private @Nullable TransposedTile transposed;

  /** Written only so that the compiler keeps the loads that fetch ahead. */
  @SuppressWarnings("unused")
  private int fetched;

  /**
   * @param panelRows the rows of the largest panel to come
   */
  public TileScan(
      MetricSpace space,
      Quantizer quantizer,
      Batch batch,
      int[] queryIds,
      Shortlist shortlist,
      int panelRows) {
    this.quantizer = quantizer;
    this.batch = batch;
    this.collector = batch.collector();
    this.computer = new DistanceComputer(batch.queries(), space);
    this.queryIds = queryIds;
    this.queries = quantizer.encode(batch.queries(), queryIds, Workers.SERIAL);
    this.shortlist = shortlist;
    this.scorePerRaw = quantizer.scorePerRaw();
    this.lossless = quantizer.isLossless();
    this.bounded = space.isEuclidean();
    this.twoSuffice =
        lossless && batch.filter() == null && !collector.isRadius() && collector.wanted(0) <= 2;
    // Vectors score bits so fast that the scores must stay in the first-level cache.
    int tiled = lossless && KernelSet.isVector() ? Math.min(4, queryIds.length) : queryIds.length;
    this.scores = Panel.scores(tiled, panelRows);
    this.finished = new boolean[scores.length];
  }

  public Codes queries() {
    return queries;
  }

  /** Scans a panel of the rows {@code rowIds} for the first {@code count} query positions given. */
  public void scan(Panel panel, int[] rowIds, int[] which, int count) {
    fetched = panel.fetch();
    if (!lossless && TransposedTile.pays(count, panel.count) && allSatisfied(which, count)) {
      scanTransposed(panel, rowIds, which, count);
    } else {
      scanStraight(panel, rowIds, which, count);
    }
    measurePending();
  }

  private boolean allSatisfied(int[] which, int count) {
    for (int i = 0; i < count; i++) {
      if (!collector.isSatisfied(queryIds[which[i]])) {
        return false;
      }
    }
    return true;
  }

  private void scanTransposed(Panel panel, int[] rowIds, int[] which, int count) {
    if (transposed == null) {
      transposed = new TransposedTile(quantizer);
    }
    Codes rows = panel.codes();
    int parts = (count + TransposedTile.MOST_LANES - 1) / TransposedTile.MOST_LANES;
    for (int part = 0; part < parts; part++) {
      int[] positions = Arrays.copyOfRange(which, count * part / parts, count * (part + 1) / parts);
      int[] limits = new int[positions.length];
      for (int lane = 0; lane < limits.length; lane++) {
        limits[lane] =
            limit(queryIds[positions[lane]], queries.slack[positions[lane]] + panel.slack);
      }
      transposed.scan(
          rows,
          queries,
          positions,
          limits,
          (lane, row, score) -> offer(queryIds[positions[lane]], rowIds[row], score));
    }
  }

  private void scanStraight(Panel panel, int[] rowIds, int[] which, int count) {
    for (int first = 0; first < count; first += scores.length) {
      int tiled = Math.min(scores.length, count - first);
      quantizer.tile(panel, queries, which, first, tiled, scores);
      boolean seeded = false;
      for (int i = 0; i < tiled; i++) {
        int query = queryIds[which[first + i]];
        boolean seeds = panel.count > 0 && !collector.isSatisfied(query);
        finished[i] = seeds && seed(query, scores[i], panel.count, rowIds);
        seeded |= seeds;
      }
      if (seeded) {
        measurePending();
      }
      for (int i = 0; i < tiled; i++) {
        if (!finished[i]) {
          collect(which[first + i], scores[i], panel, rowIds);
        }
      }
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
    for (int at = 0; (at = KERNELS.nextWithin(rowScores, at, rows, limit)) < rows; at++) {
      offer(query, rowIds[at], rowScores[at]);
      limit = lossless ? limit(query, 0) : limit;
    }
  }

  private void offer(int query, int row, int score) {
    if (!batch.allows(query, row)) {
      return;
    }
    if (lossless) {
      batch.offer(query, row, (float) score);
      return;
    }
    pendingQueries[pending] = query;
    pendingRows[pending++] = row;
    if (pending == pendingRows.length) {
      measurePending();
    }
  }

  private void measurePending() {
    computer.fetchFrom(pendingQueries, pending);
    computer.fetch(pendingRows, pending);
    for (int i = 0; i < pending; i++) {
      distances[i] = computer.between(pendingQueries[i], pendingRows[i]);
    }
    for (int i = 0; i < pending; i++) {
      batch.offer(pendingQueries[i], pendingRows[i], distances[i]);
    }
    pending = 0;
  }

  /** The largest score that a row within the bound may have. */
  private int limit(int query, float slack) {
    float bound = collector.bound(query);
    float limit;
    if (lossless) {
      limit = bound;
    } else if (!bounded || bound == Float.MAX_VALUE) {
      limit = Float.MAX_VALUE;
    } else if (shortlist.factor == 0) {
      // (distance + slack)^2 / 2, with room for the float rounding of true distances.
      float score = bound * scorePerRaw;
      limit = (score + slack * (float) Math.sqrt(2 * score) + slack * slack / 2) * 1.001f + 2;
    } else {
      // Without components the scores are nearly true, and there is little to spare.
      float sought = shortlist.focused && shortlist.factor < 1 ? collector.sought(query) : bound;
      limit = sought * scorePerRaw * shortlist.factor + slack * slack / 2 + 1;
    }
    return limit < LeastScores.MAX_SCORE ? (int) limit : LeastScores.MAX_SCORE;
  }
}
