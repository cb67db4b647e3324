package org.tiepoint.index.internal.plan;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.exact.ExactIndex;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.RowFilter;

/**
 * An index ready for use: its rows, the effort to search it with, and why it was chosen.
 *
 * @param spec the index's own spec, but for the effort
 */
public record BuiltIndex(MetricSpace space, Index index, IndexSpec spec, String reason) {
  /** Builds any spec but {@code auto}, which the tuner resolves. */
  public static BuiltIndex build(Build build) {
    if (build.space().usableCount() == 0) {
      return exact(build, "there are no rows to index");
    }
    return build.spec().name().equals(Families.PLANNED)
        ? Planner.plan(build)
        : named(build, "asked for by name");
  }

  public static BuiltIndex exact(Build build, String reason) {
    return named(build.with(Families.like(build.spec(), Families.EXACT)), reason);
  }

  public static BuiltIndex named(Build build, String reason) {
    Index index = Families.named(build.spec().name()).build(build);
    return new BuiltIndex(build.space(), index, index.spec(), reason);
  }

  public static BuiltIndex read(Input in, MetricSpace space) {
    IndexSpec spec = IndexSpec.parse(in.readString());
    String reason = in.readString();
    return new BuiltIndex(space, Families.named(spec.name()).read(in, space, spec), spec, reason);
  }

  public void write(Output out) {
    out.writeString(spec.toString());
    out.writeString(reason);
    index.write(out);
  }

  public void search(Batch batch) {
    Param effort = Families.named(spec.name()).effort();
    double amount = effort == null ? 0 : effort.of(spec);
    if (space.usableCount() == 0) {
      return;
    } else if (index.losesToScan(amount)) {
      new ExactIndex(space, spec).search(batch, 0);
    } else {
      index.search(batch, amount == Param.UNLIMITED ? Integer.MAX_VALUE : amount);
    }
  }

  public BuiltIndex withEffort(double amount) {
    Param effort = Families.named(spec.name()).effort();
    return effort == null ? this : new BuiltIndex(space, index, effort.set(spec, amount), reason);
  }

  public BuiltIndex because(String why) {
    return new BuiltIndex(space, index, spec, why);
  }

  /** The k nearest rows of each query, sorted. */
  public Collector nearest(
      MetricSpace queries, int k, @Nullable RowFilter filter, Workers workers) {
    Collector collector =
        Collector.nearest(
            space.metric(), queries.rows().rows(), Math.max(1, Math.min(k, space.usableCount())));
    search(new Batch(queries, collector, 0, filter, workers));
    return collector.sorted();
  }
}
