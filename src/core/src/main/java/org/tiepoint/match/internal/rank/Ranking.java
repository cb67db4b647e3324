package org.tiepoint.match.internal.rank;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Search;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.match.PairFilter;
import org.tiepoint.match.RankedImage;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;

/** Orders the images of a collection by how much of a query they show. */
public record Ranking(
    Snapshot snapshot, RatioTest test, @Nullable PairFilter filter, Workers workers) {
  /** Unit rows that were rounded, as to half precision, can lie this far below zero. */
  private static final float ROUNDING = 0.005f;

  private record Scored(Tally tally, double score) {}

  public List<RankedImage> best(Rows query, int top) {
    snapshot.checkQuery(query);
    List<Scored> hits = isGlobal() ? nearest(query, top) : voted(query, top);
    hits.sort(
        Comparator.comparingDouble(Scored::score)
            .reversed()
            .thenComparingInt(hit -> hit.tally.image));
    return hits.stream()
        .limit(top)
        .map(hit -> new RankedImage(hit.tally.image, (float) hit.score, hit.tally.matches()))
        .collect(Collectors.toList());
  }

  private boolean isGlobal() {
    for (int image : snapshot.liveImages()) {
      if (snapshot.image(image).count() > 1) {
        return false;
      }
    }
    return true;
  }

  /** Like a cosine, the score divides by the size of both images. */
  private List<Scored> voted(Rows query, int top) {
    List<Scored> hits = new ArrayList<>();
    for (Tally tally : new Voting(snapshot, test, filter, workers).count(query, top)) {
      double size = Math.sqrt((double) query.rows() * snapshot.image(tally.image).count());
      hits.add(new Scored(tally, tally.weight() / size));
    }
    return hits;
  }

  /** One descriptor an image has no rival within it, so distance alone decides. */
  private List<Scored> nearest(Rows query, int top) {
    Map<Integer, Scored> hits = new HashMap<>();
    Collector found = new Search(snapshot, filter, workers).run(query, Goal.nearest(top));
    for (int voter = 0; voter < found.queries(); voter++) {
      for (int rank = 0; rank < found.count(voter); rank++) {
        long neighbour = found.get(voter, rank);
        float distance = notNegative(Ranked.value(neighbour));
        Tally tally = new Tally(snapshot.locator().image(Ranked.id(neighbour)));
        tally.add(voter, 0, distance, 1);
        hits.merge(
            tally.image,
            new Scored(tally, 1 / (1.0 + distance)),
            (held, other) -> other.score > held.score ? other : held);
      }
    }
    return new ArrayList<>(hits.values());
  }

  static float notNegative(float distance) {
    if (distance < -ROUNDING) {
      throw new IllegalArgumentException(
          "ranking needs distances of 0 or more, but one is "
              + distance
              + "; scale the descriptors to unit length, or use metric=cosine");
    }
    return Math.max(0, distance);
  }
}
