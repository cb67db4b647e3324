package org.tiepoint.match.internal.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.search.internal.Collector;

/** What the {@link LocalAffineFilter} does in a selection. */
public enum LocalAgreement {
  IGNORED,
  /** A match must pass it as well as the other tests. */
  REQUIRED,
  /** A match that passes it needs neither the ratio test nor the mutual check. */
  SUFFICIENT;

  static final String PURPOSE = "the local affine filter";

  /**
   * The matches that are left, in query order.
   *
   * @param passed the matches that have passed the other tests
   * @param candidates those that the filter sees
   */
  List<Match> apply(
      Comparison comparison, Collector nearest, List<Match> passed, List<Match> candidates) {
    Match[] byQuery = new Match[nearest.queries()];
    if (this == SUFFICIENT) {
      passed.forEach(match -> byQuery[match.query()] = match);
    }
    Keypoints from = comparison.queryPoints(PURPOSE);
    for (List<Match> group : MatchFilters.byImage(clearestFirst(candidates, nearest))) {
      Keypoints to = comparison.trainPoints(group.get(0).image(), PURPOSE);
      LocalAffineFilter.agreeing(from, to, group).forEach(match -> byQuery[match.query()] = match);
    }
    List<Match> kept = new ArrayList<>();
    for (Match match : byQuery) {
      if (match != null) {
        kept.add(match);
      }
    }
    return kept;
  }

  /** By the ratio of the two nearest distances, or by the nearest where there is no such ratio. */
  private static List<Match> clearestFirst(List<Match> matches, Collector nearest) {
    long[] ranked = new long[matches.size()];
    for (int i = 0; i < ranked.length; i++) {
      int query = matches.get(i).query();
      float best = Ranked.value(nearest.get(query, 0));
      float second = Ranked.value(nearest.get(query, nearest.count(query) - 1));
      ranked[i] = Ranked.pack(best < 0 ? best : second > 0 ? best / second : 1, i);
    }
    Arrays.sort(ranked);
    List<Match> sorted = new ArrayList<>(ranked.length);
    for (long entry : ranked) {
      sorted.add(matches.get(Ranked.id(entry)));
    }
    return sorted;
  }
}
