package org.tiepoint.index.internal.ivf;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.Build;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.collect.RatioTest;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.TileScan;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * Finds the true neighbours of a seeded sample of queries, and from them the reach and the
 * shortlist that would have found nearly all of them. No clock is involved.
 */
final class Calibration {
  private static final int NEIGHBOURS = 6;

  /** The mean of a tail is a steadier figure than a quantile. These are about the 96th and 99th. */
  private static final double REACH_TAIL = 0.1;

  private static final double SHORTLIST_TAIL = 0.03;

  /** About twice the usual reach, so that the sample misses next to nothing. */
  private static final float SAMPLE_REACH = 1.5f;

  /** Used where the sample tells too little, as when nearly all rows are copies of each other. */
  private static final float CAUTIOUS = 2;

  /** A small sample now and then puts the reach too low. Real descriptors seldom need less. */
  private static final double LEAST_REACH = 0.56;

  private static final double LEAST_BIT_REACH = 0.42;

  /**
   * Only data of few dimensions needs more. Its matches lie beyond a reach as often as any
   * neighbour does, so the excess counts twice.
   */
  private static final double HIGH_REACH = 0.7;

  /**
   * Where under this share of the queries match, most matches barely pass the ratio test, and they
   * lie as far out as any neighbour. The reach then grows, by up to {@link #REACH_FOR_FEW_MATCHES}.
   */
  private static final double FEW_MATCHES = 0.1;

  private static final double REACH_FOR_FEW_MATCHES = 0.35;

  private final Layout layout;
  private final double matchingShare;
  private final float[] reaches;
  private final float[] shortlists;
  private int count;

  Calibration(Layout layout, Build build, SplittableRandom random) {
    this.layout = layout;
    MetricSpace space = layout.space();
    MetricSpace source =
        build.queries() != null && build.queries().usableCount() >= 64 ? build.queries() : space;
    int wanted =
        build.queries() != null ? 96 : Math.max(128, Math.min(512, space.usableCount() / 64));
    MetricSpace queries = source.select(Ids.sample(source.usable(), wanted, random));
    int[] all = queries.usable();
    Collector truth =
        Collector.nearest(space.metric(), all.length, Math.min(NEIGHBOURS, space.usableCount()));
    IvfIndex.search(
        layout,
        new Batch(queries, truth, 0, null, null, build.workers()),
        1,
        SAMPLE_REACH,
        new TileScan.Shortlist(1, false));
    truth.sorted();
    // The queries of a reused index are unknown, so it leans a little towards few matches.
    matchingShare = source == space ? 0.75 * FEW_MATCHES : matchingShare(truth);

    Codes codes = layout.quantizer().encode(queries, all, Workers.SERIAL);
    int[][] centreScores = layout.centres().scoreAll(codes);
    reaches = new float[all.length * NEIGHBOURS];
    shortlists = new float[reaches.length];
    int[] cellOf = cellOfEachRow();
    IntFunction<Panel> panels = layout.cells().reader();
    int[][] scores = Panel.scores(1, layout.largestCell());
    for (int query : all) {
      int nearestScore =
          centreScores[query][Clustering.nearest(centreScores[query], layout.members().length)];
      for (int rank = 0; rank < truth.count(query); rank++) {
        float raw = Collector.rawBound(space.metric(), Ranked.value(truth.get(query, rank)));
        // A row that finds itself or a copy says nothing about the queries to come.
        if (raw > Float.MIN_NORMAL) {
          int row = Ranked.id(truth.get(query, rank));
          int cell = cellOf[row];
          layout.quantizer().tile(panels.apply(cell), codes, all, query, 1, scores);
          int score = scores[0][Arrays.binarySearch(layout.members()[cell], row)];
          shortlists[count] = (float) score / (raw * layout.quantizer().scorePerRaw());
          reaches[count++] =
              (float) (centreScores[query][cell] - nearestScore) / layout.gapPerReach(raw);
        }
      }
    }
  }

  private static double matchingShare(Collector truth) {
    int matches = 0;
    for (int query = 0; query < truth.queries(); query++) {
      if (truth.count(query) > 1 && RatioTest.USUAL.passes(truth, query)) {
        matches++;
      }
    }
    return (double) matches / truth.queries();
  }

  private int[] cellOfEachRow() {
    int[] cellOf = new int[layout.space().rows().rows()];
    for (int cell = 0; cell < layout.members().length; cell++) {
      for (int row : layout.members()[cell]) {
        cellOf[row] = cell;
      }
    }
    return cellOf;
  }

  double reach() {
    double least = layout.space().isBinary() ? LEAST_BIT_REACH : LEAST_REACH;
    double sampled = Math.max(least, tailMean(reaches, REACH_TAIL));
    return (sampled + Math.max(0, sampled - HIGH_REACH))
        * (1 + REACH_FOR_FEW_MATCHES * Math.max(0, 1 - matchingShare / FEW_MATCHES));
  }

  double shortlist() {
    return tailMean(shortlists, SHORTLIST_TAIL);
  }

  private double tailMean(float[] values, double share) {
    if (count < 32) {
      return CAUTIOUS;
    }
    Arrays.sort(values, 0, count);
    int from = (int) ((1 - share) * count);
    double sum = 0;
    for (int i = from; i < count; i++) {
      // Between near copies the ratios are mostly rounding, and can be anything.
      sum += Math.min(values[i], 2 * values[from] + 0.1);
    }
    return Double.isFinite(sum) ? sum / (count - from) : CAUTIOUS;
  }
}
