package org.tiepoint.index.internal.plan;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.exact.ExactIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RowFilter;
import org.tiepoint.search.internal.Steering;
import org.tiepoint.search.internal.scan.SparseScan;

/**
 * An index ready for use: its rows, the effort to search it with, and why it was chosen.
 *
 * @param spec the index's own spec, but for the effort
 * @param scan finishes the queries that the index gives up
 */
public record BuiltIndex(
    MetricSpace space, Index index, IndexSpec spec, String reason, Index scan) {
  /** Under a filter that allows one row in so many, measuring those beats a scan, or an index. */
  private static final int RARITY_FOR_SCANS = 6;

  private static final int RARITY_FOR_INDEXES = 32;

  public BuiltIndex(MetricSpace space, Index index, IndexSpec spec, String reason) {
    this(space, index, spec, reason, new ExactIndex(space, spec));
  }

  /** Builds any spec but {@code auto}, which the tuner resolves. */
  public static BuiltIndex build(BuildRequest build) {
    if (build.space().usableCount() == 0) {
      return exact(build, "there are no rows to index");
    }
    return build.spec().name().equals(SpecTable.PLANNED)
        ? Planner.plan(build)
        : named(build, "asked for by name");
  }

  public static BuiltIndex exact(BuildRequest build, String reason) {
    return named(build.with(Families.like(build.spec(), SpecTable.EXACT)), reason);
  }

  public static BuiltIndex named(BuildRequest build, String reason) {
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

  public void search(Batch all) {
    if (space.usableCount() == 0) {
      return;
    }
    Param effort = SpecTable.effort(spec.name());
    double amount = effort == null ? Param.UNLIMITED : effort.of(spec);
    RowFilter filter = all.filter();
    int rarity = amount == Param.UNLIMITED ? RARITY_FOR_SCANS : RARITY_FOR_INDEXES;
    Batch batch = filter == null ? all : SparseScan.searchSparse(space, all, filter, rarity);
    if (batch.queries().usableCount() == 0) {
      return;
    } else if (effort != null && index.losesToScan(amount)) {
      scan.search(batch, 0);
      return;
    }
    index.search(batch, amount == Param.UNLIMITED ? Integer.MAX_VALUE : amount);
    finishByScan(batch);
  }

  private void finishByScan(Batch batch) {
    int[] left = batch.leftForScan();
    for (int query : left) {
      batch.collector().forget(query, batch.firstRow(), batch.firstRow() + space.rows().rows());
    }
    if (left.length > 0) {
      scan.search(batch.only(left), 0);
    }
  }

  public BuiltIndex withEffort(double amount) {
    Param effort = SpecTable.effort(spec.name());
    return effort == null
        ? this
        : new BuiltIndex(space, index, effort.set(spec, amount), reason, scan);
  }

  public BuiltIndex forRowsOf(BuiltIndex other) {
    return new BuiltIndex(space, index.forRowsOf(other.index), spec, reason, scan);
  }

  public BuiltIndex because(String why) {
    return new BuiltIndex(space, index, spec, why, scan);
  }

  /** Searches once, and returns the rows sorted. */
  public Collector search(
      MetricSpace queries, Goal goal, @Nullable RowFilter filter, Workers workers) {
    Steering steering =
        new Steering(goal.among(space.usableCount()), space.metric(), queries.rows().rows());
    search(new Batch(queries, steering, 0, filter, workers));
    return steering.collector().sorted();
  }
}
