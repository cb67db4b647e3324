package org.tiepoint.match.internal.select;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.tiepoint.collection.internal.Search;
import org.tiepoint.collection.internal.SingleImage;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;

/** Applies the ratio test, and searches further where the second neighbour is no rival. */
final class RatioFilter {
  private final Comparison comparison;
  private final Criteria criteria;

  RatioFilter(Comparison comparison) {
    this.comparison = comparison;
    this.criteria = comparison.criteria;
  }

  List<Match> passing(Collector nearest) {
    List<Match> matches = new ArrayList<>();
    List<Match> undecided = new ArrayList<>();
    for (int q = 0; q < nearest.queries(); q++) {
      if (nearest.count(q) == 0 || failsBeforeAngles(nearest, q)) {
        continue;
      }
      Match best = comparison.match(q, nearest.get(q, 0));
      Match second = nearest.count(q) > 1 ? comparison.match(q, nearest.get(q, 1)) : null;
      // A true rival is no nearer than the second, so passing against the second is enough.
      if (second == null || comparison.passes(best.distance(), second.distance())) {
        matches.add(best);
      } else if (!isRival(best, second.image(), second.row())) {
        undecided.add(best);
      }
    }
    if (!undecided.isEmpty()) {
      for (List<Match> group :
          criteria.perImage() ? MatchFilters.byImage(undecided) : List.of(undecided)) {
        matches.addAll(passingRivals(group));
      }
      matches.sort(Comparator.comparingInt(Match::query));
    }
    return matches;
  }

  /**
   * Most queries fail, and an angle costs far more than the chord that is at hand. Up to 60
   * degrees, where the chord is as long as the descriptor, the search's test allows for their
   * difference.
   */
  private boolean failsBeforeAngles(Collector nearest, int query) {
    RatioTest test = comparison.searchTest;
    return criteria.angularLength() > 0
        && test != null
        && comparison.train.metric() == Metric.L2
        && !test.passes(nearest, query)
        && Ranked.value(nearest.get(query, 1)) < criteria.angularLength();
  }

  private boolean isRival(Match best, int image, int row) {
    IntBinaryOperator landmarks = comparison.landmarks;
    if (landmarks != null) {
      int landmark = landmarks.applyAsInt(best.image(), best.row());
      if (landmark >= 0 && landmark == landmarks.applyAsInt(image, row)) {
        return false;
      }
    }
    double pixels = criteria.rivalPixels();
    if (image != best.image()) {
      return !criteria.perImage();
    } else if (pixels == 0) {
      return row != best.row();
    }
    Keypoints points = comparison.trainPoints(image, "FGINN");
    double dx = points.x(row) - points.x(best.row());
    double dy = points.y(row) - points.y(best.row());
    return dx * dx + dy * dy >= pixels * pixels;
  }

  /** Searches again, for the nearest row that counts as a rival. */
  private List<Match> passingRivals(List<Match> group) {
    int[] queries = group.stream().mapToInt(Match::query).toArray();
    PairFilter rivals =
        (i, image, row) ->
            isRival(group.get(i), image, row) && criteria.allows(queries[i], image, row);
    int ownImage = group.get(0).image();
    boolean alone = criteria.perImage() && comparison.train.images().size() > 1;
    Collector found =
        alone
            ? nearestIn(ownImage, queries, rivals)
            : comparison.nearest(queries, Goal.nearest(1), rivals);
    List<Match> passing = new ArrayList<>();
    for (int i = 0; i < queries.length; i++) {
      if (found.count(i) > 0) {
        long rival = found.get(i, 0);
        float distance =
            alone
                ? comparison.measure(queries[i], ownImage, Ranked.id(rival), Ranked.value(rival))
                : comparison.match(queries[i], rival).distance();
        if (!comparison.passes(group.get(i).distance(), distance)) {
          continue;
        }
      }
      passing.add(group.get(i));
    }
    return passing;
  }

  /** Scans one image, and numbers its rows from 0. */
  private Collector nearestIn(int image, int[] queries, PairFilter filter) {
    Snapshot train = comparison.train;
    Snapshot one = SingleImage.scanning(train.image(image).features(), train.metric());
    return new Search(one, (i, zero, row) -> filter.allows(i, image, row), comparison.workers)
        .run(comparison.queryRows.select(queries), Goal.nearest(1));
  }
}
