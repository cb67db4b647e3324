package org.tiepoint.match.internal.select;

import it.unimi.dsi.fastutil.floats.FloatArrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;

/** Exact search among the pairs that a guide allows, in either direction. */
final class GuidedSearch {
  private final Regions regions;
  private final Keypoints queryPoints;
  private final Keypoints trainPoints;
  private final MetricSpace queries;
  private final MetricSpace train;

  GuidedSearch(
      Regions regions,
      Keypoints queryPoints,
      MetricSpace queries,
      Keypoints trainPoints,
      MetricSpace train) {
    this.regions = regions;
    this.queryPoints = queryPoints;
    this.trainPoints = trainPoints;
    this.queries = queries;
    this.train = train;
  }

  /** The nearest train rows of the chosen queries. Results and filter number them as chosen. */
  Collector forward(int[] chosen, int k, @Nullable PairFilter filter, Workers workers) {
    PointGrid grid = new PointGrid(trainPoints, Ids.upTo(trainPoints.size()));
    Collector found = Goal.nearest(k).collector(train.metric(), chosen.length);
    workers.ranges(
        chosen.length,
        256,
        4096,
        (from, to) -> {
          DistanceComputer computer = new DistanceComputer(queries, train);
          int[] rows = grid.scratch();
          float[] distances = new float[0];
          for (int i = from; i < to; i++) {
            int count = regions.candidates(queryPoints, chosen[i], grid, rows);
            distances = FloatArrays.grow(distances, count, 0);
            // A loop of its own, so that fetching the scattered rows overlaps.
            for (int j = 0; j < count; j++) {
              distances[j] = computer.between(chosen[i], rows[j]);
            }
            for (int j = 0; j < count; j++) {
              if (distances[j] <= found.bound(i)
                  && (filter == null || filter.allows(i, 0, rows[j]))) {
                found.offer(i, rows[j], distances[j]);
              }
            }
          }
        });
    return found.sorted();
  }

  /**
   * The nearest queries of the chosen train rows. Regions belong to queries, so this walks those.
   */
  Collector backward(int[] chosen, int k, @Nullable PairFilter filter) {
    PointGrid grid = new PointGrid(trainPoints, chosen);
    Collector found = Goal.nearest(k).collector(train.metric(), chosen.length);
    DistanceComputer computer = new DistanceComputer(queries, train);
    int[] positions = grid.scratch();
    for (int query = 0; query < queryPoints.size(); query++) {
      int count = regions.candidates(queryPoints, query, grid, positions);
      for (int j = 0; j < count; j++) {
        if (filter == null || filter.allows(positions[j], 0, query)) {
          found.offer(positions[j], query, computer.between(query, chosen[positions[j]]));
        }
      }
    }
    return found.sorted();
  }
}
