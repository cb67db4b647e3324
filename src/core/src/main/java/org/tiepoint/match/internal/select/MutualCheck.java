package org.tiepoint.match.internal.select;

import java.util.ArrayList;
import java.util.List;
import org.tiepoint.collection.internal.Image;
import org.tiepoint.collection.internal.Search;
import org.tiepoint.collection.internal.SingleImage;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Match;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;

/** Keeps the matches whose query is also the nearest of its train row. */
final class MutualCheck {
  private final Comparison comparison;
  private final Criteria criteria;

  MutualCheck(Comparison comparison) {
    this.comparison = comparison;
    this.criteria = comparison.criteria;
  }

  List<Match> passing(List<Match> all) {
    // Of the queries that share a row only the nearest can pass, so each row searches back once.
    List<Match> matches = MatchFilters.oneToOne(all, null);

    if (matches.isEmpty()) {
      return matches;
    }
    Collector back = searchBack(matches, goal());
    List<Match> kept = new ArrayList<>();
    for (int i = 0; i < matches.size(); i++) {
      if (isBestOfItsRow(matches.get(i), back, i)) {
        kept.add(matches.get(i));
      }
    }
    return kept;
  }

  private Goal goal() {
    RatioTest test = comparison.searchTest;
    if (!criteria.twoWayRatio()) {
      return Goal.nearest(1);
    }
    return test != null ? Goal.passing(test) : Goal.TWO_FOR_ANY_RATIO;
  }

  /** Only the train rows that were matched search back. */
  private Collector searchBack(List<Match> matches, Goal goal) {
    PairFilter filter =
        criteria.filter() == null
            ? null
            : (i, image, queryRow) ->
                criteria.allows(queryRow, matches.get(i).image(), matches.get(i).row());
    GuidedSearch guided = comparison.guided;
    if (guided != null) {
      return guided.backward(matches.stream().mapToInt(Match::row).toArray(), goal.k(), filter);
    }
    List<Rows> parts = new ArrayList<>();
    for (Match match : matches) {
      Image image = comparison.train.image(match.image());
      parts.add(image.source().slice(image.from() + match.row(), 1));
    }
    Rows rows = Rows.concat(parts);
    Snapshot queries =
        comparison.indexedQuery != null
            ? comparison.indexedQuery
            : SingleImage.forQueries(
                comparison.query,
                rows,
                Goal.nearest(goal.k()),
                comparison.train.specForSearchingBack(),
                comparison.workers);
    return new Search(queries, filter, comparison.workers).run(rows, goal);
  }

  private boolean isBestOfItsRow(Match match, Collector back, int position) {
    for (int rank = 0; rank < back.count(position); rank++) {
      int other = Ranked.id(back.get(position, rank));
      if (other != match.query()) {
        float distance =
            comparison.measure(
                other, match.image(), match.row(), Ranked.value(back.get(position, rank)));
        boolean nearer =
            Ranked.pack(match.distance(), match.query()) < Ranked.pack(distance, other);
        return nearer && (!criteria.twoWayRatio() || comparison.passes(match.distance(), distance));
      }
    }
    return true;
  }
}
