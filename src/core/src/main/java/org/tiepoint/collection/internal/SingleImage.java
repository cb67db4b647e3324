package org.tiepoint.collection.internal;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Features;
import org.tiepoint.search.internal.Goal;

/** Makes the snapshot of one image, as the pair forms search. */
public final class SingleImage {
  private SingleImage() {}

  /**
   * Indexes an image for many calls.
   *
   * @param pattern an indexed image whose training this one shares, if that suits it
   */
  public static Snapshot forReuse(
      Features features, IndexSpec spec, Goal goal, @Nullable Snapshot pattern, Workers workers) {
    Image image = Image.of(features);
    Rows rows = image.source();
    if (rows.rows() == 0) {
      return Snapshot.of(spec, ImageTable.of(image), List.of(), null);
    }
    MetricSpace space = MetricSpace.of(rows, spec.metricFor(rows.type()));
    Index shared = pattern == null || pattern.isEmpty() ? null : built(pattern).index();
    return of(
        image, spec, BuiltIndex.build(new BuildRequest(space, spec, null, goal, workers, shared)));
  }

  /** The same train image, which draws on what the index of its query image knows. */
  public static Snapshot queriedBy(Snapshot query, Snapshot train) {
    return query.isEmpty() || train.isEmpty()
        ? train
        : of(train.image(0), train.spec(), built(train).forRowsOf(built(query)));
  }

  /** Prepares an image for exact search. */
  public static Snapshot scanning(Features image, Metric metric) {
    return forReuse(
        image,
        IndexSpec.parse(SpecTable.EXACT).with(metric),
        Goal.TWO_FOR_ANY_RATIO,
        null,
        Workers.SERIAL);
  }

  /** Indexes an image for these queries alone. An {@code auto} that is still unresolved scans. */
  public static Snapshot forQueries(
      Features train, Rows queries, Goal goal, IndexSpec spec, Workers workers) {
    Image image = Image.of(train);
    Rows rows = image.source();
    if (rows.rows() == 0 || queries.rows() == 0) {
      return Snapshot.of(spec, ImageTable.of(image), List.of(), null);
    }
    queries.checkComparable("the query", rows, "the train image");
    Metric metric = spec.metricFor(rows.type());
    BuildRequest build =
        new BuildRequest(
            MetricSpace.of(rows, metric),
            spec,
            MetricSpace.of(queries, metric),
            goal,
            workers,
            null);
    BuiltIndex built =
        spec.name().equals(SpecTable.TUNED)
            ? BuiltIndex.exact(build, "a scan meets any target, and is over sooner than tuning")
            : BuiltIndex.build(build);
    return of(image, spec, built);
  }

  private static BuiltIndex built(Snapshot image) {
    return image.segments().get(0).built();
  }

  private static Snapshot of(Image image, IndexSpec spec, BuiltIndex built) {
    Rows rows = image.source();
    return Snapshot.of(
        spec,
        ImageTable.of(image),
        List.of(new Segment(rows, built, new int[1], new int[] {0, rows.rows()}, new BitSet())),
        null);
  }
}
