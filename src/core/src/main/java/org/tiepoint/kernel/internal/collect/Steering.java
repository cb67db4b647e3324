package org.tiepoint.kernel.internal.collect;

import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * How far an inverted file looks for each query, by what a missed row would cost. All distances are
 * raw. The factors are fitted so that {@code pairs.Accuracy} holds on every scene.
 */
public final class Steering {
  /** What a missed row would change, with the factors on the distance that is sought. */
  private enum Stake {
    /** The two rows so far are too alike for any ratio test, so only the nearest matters. */
    AMBIGUOUS(1, 1, 1),

    /** A neighbour, of which a few in a hundred may be missed. */
    NEIGHBOUR(1.1f, 1, 1),

    /** The outcome of a loose ratio test, which a caller may yet apply. */
    LOOSE_MATCH(1.55f, 1, 1),

    /** The outcome of the usual ratio test, which the query passes so far. */
    LIKELY_MATCH(1.6f, 1, 1.12f),

    /** The second row of a query whose first is so much nearer that no ratio test will turn. */
    CLEAR_MATCH(1, 0.95f, 1),

    /** The match of a query that fails the ratio test so far. */
    MATCH(1.35f, 1, 1.04f),

    /** The one rival that undoes a match. */
    RIVAL(2, 1.05f, 1.12f),

    /** A row within a radius. Most lie near its boundary, where most are lost. */
    RADIUS(2, 1.1f, 1.23f);

    final float cells;
    final float shortlist;
    final float signs;

    Stake(float cells, float shortlist, float signs) {
      this.cells = cells;
      this.shortlist = shortlist;
      this.signs = signs;
    }

    boolean isDecisive() {
      return this == RIVAL || this == LIKELY_MATCH || this == RADIUS;
    }
  }

  /** The ratio tests that callers apply to two neighbours lie between the outer two of these. */
  private static final float STRICTEST_RATIO = 0.5f, LOOSE_RATIO = 0.85f, LOOSEST_RATIO = 0.95f;

  /**
   * A ratio of bit counts is one of squared distances, so a match that barely passes or fails needs
   * half the room.
   */
  private static final float CARE_FOR_BITS = 0.55f;

  private final float care;
  private final Collector collector;
  private final @Nullable RatioPruning pruning;

  public Steering(Collector collector, @Nullable RatioPruning pruning) {
    this.collector = collector;
    this.pruning = pruning;
    this.care = MetricSpace.isBinary(collector.metric) ? CARE_FOR_BITS : 1;
  }

  private Stake stake(int query) {
    if (pruning == null) {
      return collector.isRadius() ? Stake.RADIUS : Stake.NEIGHBOUR;
    } else if (pruning.dropsFailing()) {
      return pruning.fails(query) ? Stake.MATCH : Stake.RIVAL;
    }
    float ratio = pruning.ratioSoFar(query);
    if (ratio >= LOOSE_RATIO) {
      return ratio >= LOOSEST_RATIO ? Stake.AMBIGUOUS : Stake.LOOSE_MATCH;
    }
    return ratio < STRICTEST_RATIO ? Stake.CLEAR_MATCH : Stake.LIKELY_MATCH;
  }

  /** No row beyond this distance can change what is at stake. */
  private float sought(int query, Stake stake) {
    if (pruning == null) {
      return collector.sought(query);
    }
    return stake == Stake.AMBIGUOUS ? pruning.nearestWithin(query) : pruning.sought(query);
  }

  /** The distance by which to pick the cells. */
  public float amongCells(int query) {
    Stake stake = stake(query);
    float factor = stake.isDecisive() ? stake.cells : 1 + care * (stake.cells - 1);
    return factor * sought(query, stake);
  }

  /** The distance by which to shortlist projected rows. */
  public float amongPoints(int query) {
    Stake stake = stake(query);
    return stake.shortlist * sought(query, stake);
  }

  /** The distance by which to sift signs. */
  public float amongSigns(int query) {
    Stake stake = stake(query);
    return stake.signs * sought(query, stake);
  }

  /** Whether one missed row spoils the result. */
  public boolean isDecisive(int query) {
    return stake(query).isDecisive();
  }
}
