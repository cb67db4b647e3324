package org.tiepoint.index.internal;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;

/** Decides which rows a query sees. Immutable, and shared between threads. */
public interface Index {
  /** The spec that builds this index again, with the values that were left open filled in. */
  IndexSpec spec();

  /** Searches with a value of its {@link SpecTable#effort}, which is never unlimited. */
  void search(Batch batch, double effort);

  /** Whether this effort would see every row, which exact search does sooner. */
  default boolean losesToScan(double effort) {
    return effort == Param.UNLIMITED;
  }

  void write(Output out);

  /** Memory held beyond the descriptors. */
  default long sizeInBytes() {
    Output counter = Output.counting();
    write(counter);
    return counter.size();
  }

  /** This index grown to a space that begins with its own rows, or null if it must be rebuilt. */
  default @Nullable Index extendedTo(MetricSpace larger, Workers workers) {
    return null;
  }

  /** This index, told that its queries may be the rows of another. Its answers do not change. */
  default Index forRowsOf(Index other) {
    return this;
  }
}
