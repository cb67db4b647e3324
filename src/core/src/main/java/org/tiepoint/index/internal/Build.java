package org.tiepoint.index.internal;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * What an index is built from.
 *
 * @param space has at least one usable row, unless the index is exact
 * @param queries the only queries that the index will see, or null if it will be reused
 * @param k the neighbours that each of those queries asks for
 */
public record Build(
    MetricSpace space, IndexSpec spec, @Nullable MetricSpace queries, int k, Workers workers) {
  public static Build forReuse(MetricSpace space, IndexSpec spec, Workers workers) {
    return new Build(space, spec, null, 2, workers);
  }

  public SplittableRandom random() {
    return new SplittableRandom(spec.seed());
  }

  public Build with(IndexSpec other) {
    return new Build(space, other, queries, k, workers);
  }
}
