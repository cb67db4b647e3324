package org.tiepoint.spark.internal;

import java.io.Serializable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;

/** What a search asks of each shard, and what it keeps after the merge. */
public final class Question implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int NEIGHBORS_PER_BATCH = 1 << 22;

  /** A guess for a radius search, whose counts are known only afterwards. */
  private static final int NEIGHBORS_IN_RADIUS = 512;

  final int k;

  /** Each is 0 unless asked for. */
  private final float radius;

  private final float ratio;

  private Question(int k, float radius, float ratio) {
    this.k = k;
    this.radius = radius;
    this.ratio = ratio;
  }

  public static Question nearest(int k) {
    check(k >= 1, "k must be at least 1, but is " + k);
    return new Question(k, 0, 0);
  }

  public static Question within(float radius) {
    check(radius > 0, "the radius must be above 0, but is " + radius);
    return new Question(Integer.MAX_VALUE, radius, 0);
  }

  public static Question passing(float ratio) {
    check(
        ratio > 0 && Float.isFinite(ratio),
        "ratio must be a finite number above 0, but is " + ratio);
    return new Question(2, 0, ratio);
  }

  private static void check(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }

  /** How many queries a task can answer at once in bounded memory. */
  int mostQueries() {
    return Math.max(1, NEIGHBORS_PER_BATCH / (radius > 0 ? NEIGHBORS_IN_RADIUS : k));
  }

  Neighbors ask(Matcher shard, Descriptors queries) {
    return radius > 0 ? shard.radius(queries, radius, null) : shard.knn(queries, k, null);
  }

  /** How many of a query's merged neighbours are results. */
  int kept(Candidates merged, int query) {
    int count = merged.count(query);
    if (ratio == 0 || count < 2) {
      return count;
    }
    float second = merged.distance(query, 1);
    if (second < 0) {
      throw new IllegalArgumentException(
          "the ratio test needs distances of 0 or more, but one is "
              + second
              + "; scale the descriptors to unit length, or use metric=cosine");
    }
    return merged.distance(query, 0) < ratio * second ? 1 : 0;
  }
}
