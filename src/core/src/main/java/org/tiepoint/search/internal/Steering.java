package org.tiepoint.search.internal;

import java.util.Arrays;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * Turns a {@link Goal} into how far an inverted file looks for each query, by what a missed row
 * would cost. Most queries fail a ratio test, and only a much nearer row can change that. One that
 * passes is undone by a single missed rival. All distances returned are raw.
 *
 * <p>The factors are fitted so that {@code pairs.Accuracy} holds on every scene.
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

  /**
   * A search for the rows that stand out seeks this much beyond them, and at least this share of
   * the k-th distance.
   */
  private static final float ROOM_TO_STAND_OUT = 1.1f, LEAST_SHARE = 0.7f;

  private final Goal.Kind kind;
  private final Collector collector;
  private final RatioTest test;
  private final float ratio;
  private final float care;

  /** The share of the k-th distance within which no row should be missed. */
  private final float share;

  /** The least distance that each query sought while it was failing a known ratio test. */
  private final float[] leastSought;

  public Steering(Goal goal, Metric metric, int queries) {
    this.kind = goal.kind();
    this.collector = goal.collector(metric, queries);
    this.test = new RatioTest(goal.ratio());
    this.ratio = Math.min(1, goal.ratio());
    this.care = MetricSpace.isBinary(metric) ? CARE_FOR_BITS : 1;
    float passing = Collector.rawBound(metric, goal.ratio()) / Collector.rawBound(metric, 1);
    this.share = Math.min(1, Math.max(LEAST_SHARE, ROOM_TO_STAND_OUT * passing));
    this.leastSought = new float[kind == Goal.Kind.PASSING ? queries : 0];
    Arrays.fill(leastSought, Float.POSITIVE_INFINITY);
  }

  public Collector collector() {
    return collector;
  }

  private Stake stake(int query) {
    if (kind == Goal.Kind.PASSING) {
      return fails(query) ? Stake.MATCH : Stake.RIVAL;
    } else if (kind != Goal.Kind.TWO_FOR_ANY_RATIO) {
      return kind == Goal.Kind.WITHIN ? Stake.RADIUS : Stake.NEIGHBOUR;
    }
    float soFar = ratioSoFar(query);
    if (soFar >= LOOSE_RATIO) {
      return soFar >= LOOSEST_RATIO ? Stake.AMBIGUOUS : Stake.LOOSE_MATCH;
    }
    return soFar < STRICTEST_RATIO ? Stake.CLEAR_MATCH : Stake.LIKELY_MATCH;
  }

  /** No row beyond this distance can change what is at stake. */
  private float sought(int query, Stake stake) {
    if (!collector.isSatisfied(query)) {
      return collector.bound(query);
    } else if (stake == Stake.AMBIGUOUS) {
      return raw(distance(query, 0));
    } else if (stake == Stake.RIVAL) {
      return rivalWithin(query);
    } else if (stake == Stake.MATCH) {
      leastSought[query] = raw(distance(query, 0) * ratio);
      return leastSought[query];
    }
    return share * collector.bound(query);
  }

  private float distance(int query, int rank) {
    return Ranked.value(collector.get(query, rank));
  }

  private float raw(float distance) {
    return Collector.rawBound(collector.metric, distance);
  }

  private boolean fails(int query) {
    return collector.isSatisfied(query) && !test.passes(distance(query, 0), distance(query, 1));
  }

  /** Returns 1 unless there are two rows, and the second is at some distance. */
  private float ratioSoFar(int query) {
    return collector.isSatisfied(query) && distance(query, 1) > 0
        ? distance(query, 0) / distance(query, 1)
        : 1;
  }

  /** Any other row within this distance makes a passing query fail. */
  private float rivalWithin(int query) {
    return raw(distance(query, 0) / ratio);
  }

  /** The queries to search again: they came to pass late, and may have skipped a rival. */
  public int[] doubtful() {
    int[] queries = new int[leastSought.length];
    int count = 0;
    for (int query = 0; query < queries.length; query++) {
      if (leastSought[query] < rivalWithin(query) && !fails(query)) {
        queries[count++] = query;
      }
    }
    return Arrays.copyOf(queries, count);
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
