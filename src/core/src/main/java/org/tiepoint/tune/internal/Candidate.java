package org.tiepoint.tune.internal;

import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.SpecTable;

/** A built index at the least effort that meets the target. */
record Candidate(IndexSpec grid, Trial.Result result, double buildSeconds, long memoryBytes) {
  IndexSpec spec() {
    return result.built().spec();
  }

  /** The time to search as many queries as there are rows, plus the weighted time to build. */
  double time(IndexSpec auto) {
    return result.secondsPerQuery() * result.built().space().usableCount()
        + SpecTable.BUILD_WEIGHT.of(auto) * buildSeconds;
  }

  /** The cost of Muja and Lowe (2014), given the least time of any candidate. */
  double cost(IndexSpec auto, double leastTime) {
    return time(auto) / leastTime
        + SpecTable.MEMORY_WEIGHT.of(auto)
            * memoryBytes
            / result.built().space().rows().sizeInBytes();
  }
}
