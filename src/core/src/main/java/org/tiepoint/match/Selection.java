package org.tiepoint.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.internal.collection.Image;
import org.tiepoint.match.internal.collection.Snapshot;

/** Turns the neighbours of one query image into the matches that the options keep. */
final class Selection {
  /** Two angles may pass a ratio test that their chords, which the index sees, just fail. */
  private static final float CHORDS_PER_ANGLE = 1.02f;

  private final Features query;
  private final Snapshot train;
  private final @Nullable Snapshot indexedQuery;
  private final MatchOptions options;
  private final Workers workers;
  private final @Nullable GuidedSearch guided;

  /**
   * @param indexedQuery the query image, if it has an index already, for the mutual check
   */
  Selection(
      Features query,
      Snapshot train,
      @Nullable Snapshot indexedQuery,
      MatchOptions options,
      Workers workers) {
    this.query = query;
    this.train = train;
    this.indexedQuery = indexedQuery;
    this.options = options;
    this.workers = workers;
    train.checkQuery(query.rows());
    Guide guide = options.guide;
    this.guided =
        guide == null || train.isEmpty() || query.rows().rows() == 0
            ? null
            : new GuidedSearch(
                guide,
                queryPoints("guided matching"),
                MetricSpace.of(query.rows(), train.metric()),
                trainPoints(0, "guided matching"),
                train.onlySpace());
  }

  List<Match> matches() {
    if (train.isEmpty() || query.rows().rows() == 0) {
      return List.of();
    }
    checkOptions();
    Neighbors nearest = nearest();
    List<Match> matches = options.hasRatio() ? passingRatio(nearest) : all(nearest);
    if (options.maxDistance < Float.POSITIVE_INFINITY) {
      matches.removeIf(match -> match.distance() > options.maxDistance);
    }
    if (options.mutual) {
      matches = mutual(matches);
    }
    if (options.oneToOne) {
      matches = MatchFilters.oneToOne(matches, options.landmarks);
    }
    if (options.rotationHistogram) {
      Keypoints from = queryPoints("the rotation histogram");
      matches =
          MatchFilters.commonRotations(
              matches,
              match ->
                  from.angle(match.query())
                      - trainPoints(match.image(), "the rotation histogram").angle(match.row()));
    }
    return Collections.unmodifiableList(MatchFilters.best(matches, options.best));
  }

  /** Before any search, so that a refusal does not depend on which rows happen to match. */
  private void checkOptions() {
    if (options.angularLength > 0 && train.onlySpace().isBinary()) {
      throw new IllegalArgumentException(
          "angles need descriptors that are numbers, but the metric is " + train.metric());
    }
    if (options.rotationHistogram || options.rivalPixels > 0) {
      for (int image : train.locator().images()) {
        if (!train.images().get(image).removed()) {
          trainPoints(image, options.rotationHistogram ? "the rotation histogram" : "FGINN");
        }
      }
    }
  }

  private Neighbors nearest() {
    boolean anyRowIsRival =
        options.landmarks == null && options.rivalPixels == 0 && !options.perImage;
    if (options.hasRatio() && anyRowIsRival && guided == null) {
      float ratio = options.ratio * (options.angularLength > 0 ? CHORDS_PER_ANGLE : 1);
      return new Neighbors(train.forRatioTest(query.rows(), ratio, options.filter, workers), train);
    }
    return forward(Ids.upTo(query.rows().rows()), options.hasRatio() ? 2 : 1, options.filter);
  }

  private Neighbors forward(int[] queries, int k, @Nullable PairFilter filter) {
    if (guided != null) {
      return new Neighbors(guided.forward(queries, k, filter, workers), train);
    }
    Rows rows = queries.length == query.rows().rows() ? query.rows() : query.rows().select(queries);
    return new Neighbors(train.nearest(rows, k, filter, workers), train);
  }

  private List<Match> all(Neighbors nearest) {
    List<Match> matches = new ArrayList<>();
    for (int q = 0; q < nearest.queries(); q++) {
      if (nearest.count(q) > 0) {
        matches.add(match(q, nearest, q, 0));
      }
    }
    return matches;
  }

  private Match match(int queryRow, Neighbors neighbors, int position, int rank) {
    int image = neighbors.image(position, rank);
    int row = neighbors.row(position, rank);
    return new Match(
        queryRow, image, row, measure(queryRow, image, row, neighbors.distance(position, rank)));
  }

  /** The distance that the options speak of. */
  private float measure(int queryRow, int image, int row, float distance) {
    if (options.angularLength == 0) {
      return distance;
    }
    int width = query.rows().width();
    float[] both = new float[2 * width];
    query.rows().copyRow(queryRow, both, 0);
    Image stored = train.images().get(image);
    stored.source().copyRow(stored.from() + row, both, width);
    double cosine =
        KernelSet.CHOSEN.dot(both, 0, both, width, width)
            / ((double) options.angularLength * options.angularLength);
    return (float) StrictMath.acos(Math.max(-1, Math.min(1, cosine)));
  }

  private boolean passes(float best, float rival) {
    if (rival < 0) {
      throw new IllegalArgumentException(
          "the ratio test needs distances of 0 or more, but one is "
              + rival
              + "; scale the descriptors to unit length, or use metric=cosine");
    }
    return best < options.ratio * rival;
  }

  private List<Match> passingRatio(Neighbors nearest) {
    List<Match> matches = new ArrayList<>();
    List<Match> undecided = new ArrayList<>();
    for (int q = 0; q < nearest.queries(); q++) {
      if (nearest.count(q) == 0) {
        continue;
      }
      Match best = match(q, nearest, q, 0);
      Match second = nearest.count(q) > 1 ? match(q, nearest, q, 1) : null;
      // A true rival is no nearer than the second, so passing against the second is enough.
      if (second == null || passes(best.distance(), second.distance())) {
        matches.add(best);
      } else if (!isRival(best, second.image(), second.row())) {
        undecided.add(best);
      }
    }
    if (!undecided.isEmpty()) {
      for (List<Match> group :
          options.perImage ? MatchFilters.byImage(undecided) : List.of(undecided)) {
        matches.addAll(passingRivals(group));
      }
      matches.sort(Comparator.comparingInt(Match::query));
    }
    return matches;
  }

  private boolean isRival(Match best, int image, int row) {
    IntBinaryOperator landmarks = options.landmarks;
    if (landmarks != null) {
      int landmark = landmarks.applyAsInt(best.image(), best.row());
      if (landmark >= 0 && landmark == landmarks.applyAsInt(image, row)) {
        return false;
      }
    }
    if (image != best.image()) {
      return !options.perImage;
    } else if (options.rivalPixels == 0) {
      return row != best.row();
    }
    Keypoints points = trainPoints(image, "FGINN");
    double dx = points.x(row) - points.x(best.row());
    double dy = points.y(row) - points.y(best.row());
    return dx * dx + dy * dy >= (double) options.rivalPixels * options.rivalPixels;
  }

  /** Searches again, for the nearest row that counts as a rival. */
  private List<Match> passingRivals(List<Match> group) {
    int[] queries = group.stream().mapToInt(Match::query).toArray();
    PairFilter rivals =
        (i, image, row) -> isRival(group.get(i), image, row) && allowed(queries[i], image, row);
    int ownImage = group.get(0).image();
    boolean alone = options.perImage && train.images().size() > 1;
    Neighbors found;
    if (alone) {
      Snapshot one = Snapshot.scanning(train.images().get(ownImage).features(), train.metric());
      found =
          new Neighbors(
              one.nearest(
                  query.rows().select(queries),
                  1,
                  (i, image, row) -> rivals.allows(i, ownImage, row),
                  workers),
              one);
    } else {
      found = forward(queries, 1, rivals);
    }
    List<Match> passing = new ArrayList<>();
    for (int i = 0; i < queries.length; i++) {
      if (found.count(i) == 0
          || passes(
              group.get(i).distance(),
              measure(
                  queries[i],
                  alone ? ownImage : found.image(i, 0),
                  found.row(i, 0),
                  found.distance(i, 0)))) {
        passing.add(group.get(i));
      }
    }
    return passing;
  }

  private boolean allowed(int queryRow, int image, int row) {
    return options.filter == null || options.filter.allows(queryRow, image, row);
  }

  /** Only the train rows that were matched search back. */
  private List<Match> mutual(List<Match> matches) {
    if (matches.isEmpty()) {
      return matches;
    }
    Collector back = backward(matches, options.twoWayRatio ? 2 : 1);
    List<Match> kept = new ArrayList<>();
    for (int i = 0; i < matches.size(); i++) {
      if (isBestOfItsRow(matches.get(i), back, i)) {
        kept.add(matches.get(i));
      }
    }
    // An approximate search back can miss the better of two queries that share a row.
    return MatchFilters.oneToOne(kept, null);
  }

  private Collector backward(List<Match> matches, int k) {
    PairFilter filter =
        options.filter == null
            ? null
            : (i, image, queryRow) ->
                allowed(queryRow, matches.get(i).image(), matches.get(i).row());
    if (guided != null) {
      return guided.backward(matches.stream().mapToInt(Match::row).toArray(), k, filter);
    }
    List<Rows> parts = new ArrayList<>();
    for (Match match : matches) {
      Image image = train.images().get(match.image());
      parts.add(image.source().slice(image.from() + match.row(), 1));
    }
    Rows rows = Rows.concat(parts);
    Snapshot queries =
        indexedQuery != null
            ? indexedQuery
            : Snapshot.forQueries(query, rows, k, train.specForSearchingBack(), workers);
    return queries.nearest(rows, k, filter, workers);
  }

  private boolean isBestOfItsRow(Match match, Collector back, int position) {
    for (int rank = 0; rank < back.count(position); rank++) {
      int other = Ranked.id(back.get(position, rank));
      if (other != match.query()) {
        float distance =
            measure(other, match.image(), match.row(), Ranked.value(back.get(position, rank)));
        boolean nearer =
            Ranked.pack(match.distance(), match.query()) < Ranked.pack(distance, other);
        return nearer && (!options.twoWayRatio || passes(match.distance(), distance));
      }
    }
    return true;
  }

  private Keypoints queryPoints(String purpose) {
    return query
        .keypoints()
        .orElseThrow(
            () ->
                new IllegalArgumentException(purpose + " needs keypoints, but the query has none"));
  }

  private Keypoints trainPoints(int image, String purpose) {
    Keypoints points = train.images().get(image).keypoints();
    if (points == null) {
      throw new IllegalArgumentException(
          purpose + " needs keypoints, but train image " + image + " has none");
    }
    return points;
  }
}
