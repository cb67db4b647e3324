package org.tiepoint.match.internal.select;

import static java.util.Objects.requireNonNull;

import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Image;
import org.tiepoint.collection.internal.Search;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;

/** One query image against a snapshot: the searches and distances that the criteria imply. */
final class Comparison {
  /** Two angles may pass a ratio test that their chords, which the index sees, just fail. */
  private static final float CHORDS_PER_ANGLE = 1.03f;

  final Features query;
  final Rows queryRows;
  final Snapshot train;
  final Criteria criteria;
  final Workers workers;
  final @Nullable GuidedSearch guided;

  /**
   * The test on the metric's distances that a query must pass to matter at all, if there is one.
   */
  final @Nullable RatioTest searchTest;

  /** The landmark of an image and row, if the criteria go by landmarks. */
  final @Nullable IntBinaryOperator landmarks;

  /** The query image, if it has an index already. */
  final @Nullable Snapshot indexedQuery;

  private final MetricSpace querySpace;

  /** Room for the two rows of an angle. Only the calling thread takes angles. */
  private final float[] bothRows;

  /** Both sides must have rows. */
  Comparison(
      Features query,
      @Nullable Snapshot indexedQuery,
      Snapshot train,
      Criteria criteria,
      Workers workers) {
    this.indexedQuery = indexedQuery;
    this.query = query;
    this.queryRows = Rows.of(query.descriptors());
    this.querySpace =
        indexedQuery != null ? indexedQuery.onlySpace() : MetricSpace.of(queryRows, train.metric());
    this.bothRows = new float[criteria.angularLength() > 0 ? 2 * queryRows.width() : 0];
    this.train = train;

    this.criteria = criteria;
    this.workers = workers;
    this.landmarks =
        criteria.landmarks() == null && criteria.storedLandmarks()
            ? storedLandmarks(train)
            : criteria.landmarks();
    Regions regions = criteria.regions();
    this.guided =
        regions == null
            ? null
            : new GuidedSearch(
                regions,
                queryPoints("guided matching"),
                querySpace,
                trainPoints(0, "guided matching"),
                train.onlySpace());
    RatioTest test = criteria.ratioTest();
    this.searchTest =
        test == null || guided != null || !criteria.ratioDecides()
            ? null
            : new RatioTest(test.ratio() * (criteria.angularLength() > 0 ? CHORDS_PER_ANGLE : 1));
  }

  private static IntBinaryOperator storedLandmarks(Snapshot train) {
    for (int image : train.liveImages()) {
      if (train.image(image).landmarks() != null) {
        return train::landmark;
      }
    }
    throw new IllegalArgumentException(
        "ratioPerLandmark() needs landmark ids, but no train image has any; see"
            + " Features.withLandmarks");
  }

  /** The nearest train row of every query, and the second if there is a ratio test. */
  Collector nearest() {
    if (searchTest != null) {
      return new Search(train, criteria.filter(), workers)
          .run(querySpace, Goal.passing(searchTest));
    }
    return nearest(Ids.upTo(queryRows.rows()), criteria.goal(), criteria.filter());
  }

  /** The nearest train rows of the chosen queries. Results and filter number them as chosen. */
  Collector nearest(int[] chosen, Goal goal, @Nullable PairFilter filter) {
    if (guided != null) {
      return guided.forward(chosen, goal.k(), filter, workers);
    }
    MetricSpace rows = chosen.length == queryRows.rows() ? querySpace : querySpace.select(chosen);
    return new Search(train, filter, workers).run(rows, goal);
  }

  /** A query with one of its neighbours, as a collector ranks them. */
  Match match(int queryRow, long neighbour) {
    int image = train.locator().image(Ranked.id(neighbour));
    int row = train.locator().row(Ranked.id(neighbour));
    return new Match(queryRow, image, row, measure(queryRow, image, row, Ranked.value(neighbour)));
  }

  /** The distance that the criteria speak of: the metric's, or an angle. */
  float measure(int queryRow, int image, int row, float distance) {
    double length = criteria.angularLength();
    if (length == 0) {
      return distance;
    }
    int width = queryRows.width();

    queryRows.copyRow(queryRow, bothRows, 0);
    Image stored = train.image(image);
    stored.source().copyRow(stored.from() + row, bothRows, width);
    // Too few angles are taken to repay compiling a vector kernel.
    double cosine = KernelSet.PLAIN.dot(bothRows, 0, bothRows, width, width) / (length * length);
    return (float) arcCosine(Math.max(-1, Math.min(1, cosine)));
  }

  /** JDK 17's own takes its square root in software, which is several times as slow. */
  private static double arcCosine(double cosine) {
    return StrictMath.atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);
  }

  /** The criteria's ratio test, on measured distances. */
  boolean passes(float best, float rival) {
    if (rival < -RatioTest.ROUNDING) {
      throw new IllegalArgumentException(
          "the ratio test needs distances of 0 or more, but one is "
              + rival
              + "; scale the descriptors to unit length, or use metric=cosine");
    }
    return requireNonNull(criteria.ratioTest()).passes(best, rival);
  }

  Keypoints queryPoints(String purpose) {
    return query
        .keypoints()
        .orElseThrow(
            () ->
                new IllegalArgumentException(purpose + " needs keypoints, but the query has none"));
  }

  Keypoints trainPoints(int image, String purpose) {
    Keypoints points = train.image(image).keypoints();
    if (points == null) {
      throw new IllegalArgumentException(
          purpose + " needs keypoints, but train image " + image + " has none");
    }
    return points;
  }
}
