package org.tiepoint.match.internal.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.search.internal.Collector;

/** Turns the neighbours of one query image into matches, by each of the criteria in turn. */
public final class Selection {
  private static final String ROTATIONS = "the rotation histogram";

  private Selection() {}

  /**
   * At most one match per query, in query order.
   *
   * @param indexedQuery the query image, if it has an index already
   */
  public static List<Match> matches(
      Features query,
      Snapshot train,
      @Nullable Snapshot indexedQuery,
      Criteria criteria,
      Workers workers) {
    train.checkQuery(Rows.of(query.descriptors()));
    if (train.isEmpty() || query.descriptors().rows() == 0) {
      return List.of();
    }
    Comparison comparison = new Comparison(query, indexedQuery, train, criteria, workers);
    check(comparison);
    Collector nearest = comparison.nearest();
    List<Match> matches =
        criteria.ratioTest() == null
            ? all(comparison, nearest)
            : new RatioFilter(comparison).passing(nearest);
    matches = capped(matches, criteria);
    if (criteria.mutual()) {
      matches = new MutualCheck(comparison).passing(matches);
    }
    LocalAgreement agreement = criteria.localAgreement();
    if (agreement != LocalAgreement.IGNORED) {
      List<Match> candidates =
          agreement == LocalAgreement.REQUIRED
              ? matches
              : capped(all(comparison, nearest), criteria);
      matches = agreement.apply(comparison, nearest, matches, candidates);
    }
    if (criteria.oneToOne()) {
      matches = MatchFilters.oneToOne(matches, comparison.landmarks);
    }
    if (criteria.rotationHistogram()) {
      Keypoints from = comparison.queryPoints(ROTATIONS);
      matches =
          MatchFilters.commonRotations(
              matches,
              match ->
                  from.angle(match.query())
                      - comparison.trainPoints(match.image(), ROTATIONS).angle(match.row()));
    }
    return Collections.unmodifiableList(MatchFilters.best(matches, criteria.best()));
  }

  /** Before any search, so that a refusal does not depend on which rows happen to match. */
  private static void check(Comparison comparison) {
    Criteria criteria = comparison.criteria;
    Snapshot train = comparison.train;
    if (criteria.angularLength() > 0 && train.onlySpace().isBinary()) {
      throw new IllegalArgumentException(
          "angles need descriptors that are numbers, but the metric is " + train.metric());
    }
    if (criteria.rotationHistogram() || criteria.rivalPixels() > 0) {
      for (int image : train.liveImages()) {
        comparison.trainPoints(image, criteria.rotationHistogram() ? ROTATIONS : "FGINN");
      }
    }
    if (criteria.localAgreement() != LocalAgreement.IGNORED) {
      comparison.queryPoints(LocalAgreement.PURPOSE);
      for (int image : train.liveImages()) {
        comparison.trainPoints(image, LocalAgreement.PURPOSE);
      }
    }
  }

  private static List<Match> capped(List<Match> matches, Criteria criteria) {
    if (criteria.maxDistance() < Float.POSITIVE_INFINITY) {
      matches.removeIf(match -> match.distance() > criteria.maxDistance());
    }
    return matches;
  }

  private static List<Match> all(Comparison comparison, Collector nearest) {
    List<Match> matches = new ArrayList<>();
    for (int q = 0; q < nearest.queries(); q++) {
      if (nearest.count(q) > 0) {
        matches.add(comparison.match(q, nearest.get(q, 0)));
      }
    }
    return matches;
  }
}
