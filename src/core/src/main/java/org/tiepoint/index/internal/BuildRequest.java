package org.tiepoint.index.internal;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Goal;

/**
 * What an index is built from.
 *
 * @param space has at least one usable row, unless the index is exact
 * @param queries the only queries that the index will see, or null if it will be reused
 * @param pattern an index of similar rows, whose training may be shared
 */
public record BuildRequest(
    MetricSpace space,
    IndexSpec spec,
    @Nullable MetricSpace queries,
    Goal goal,
    Workers workers,
    @Nullable Index pattern) {

  public static BuildRequest forReuse(MetricSpace space, IndexSpec spec, Workers workers) {
    return new BuildRequest(space, spec, null, Goal.TWO_FOR_ANY_RATIO, workers, null);
  }

  public SplittableRandom random() {
    return new SplittableRandom(spec.seed());
  }

  public BuildRequest with(IndexSpec other) {
    return new BuildRequest(space, other, queries, goal, workers, pattern);
  }
}
