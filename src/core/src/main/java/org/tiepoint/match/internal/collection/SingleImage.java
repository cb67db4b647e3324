package org.tiepoint.match.internal.collection;

import java.util.BitSet;
import java.util.List;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Features;

/** Makes the snapshot of one image, as the pair forms search. */
public final class SingleImage {
  private SingleImage() {}

  /** Indexed for many calls. */
  public static Snapshot forReuse(Features image, IndexSpec spec, Workers workers) {
    Snapshot unindexed = Snapshot.of(spec, ImageTable.of(Image.of(image)), List.of(), null);
    return new SegmentMerger(unindexed, workers).train();
  }

  /** Searched exactly. */
  public static Snapshot scanning(Features image, Metric metric) {
    return forReuse(image, IndexSpec.parse(Families.EXACT).with(metric), Workers.SERIAL);
  }

  /** Indexed for these queries alone. An {@code auto} that is still unresolved scans. */
  public static Snapshot forQueries(
      Features train, Rows queries, int k, IndexSpec spec, Workers workers) {
    Image image = Image.of(train);
    Rows rows = image.source();
    if (rows.rows() == 0 || queries.rows() == 0) {
      return Snapshot.of(spec, ImageTable.of(image), List.of(), null);
    }
    queries.checkComparable("the query", rows, "the train image");
    Metric metric = spec.metricFor(rows.type());
    Build build =
        new Build(MetricSpace.of(rows, metric), spec, MetricSpace.of(queries, metric), k, workers);
    BuiltIndex built =
        spec.name().equals(Families.TUNED)
            ? BuiltIndex.exact(build, "a scan meets any target, and is over sooner than tuning")
            : BuiltIndex.build(build);
    return Snapshot.of(
        spec,
        ImageTable.of(image),
        List.of(new Segment(rows, built, new int[1], new int[] {0, rows.rows()}, new BitSet())),
        null);
  }
}
