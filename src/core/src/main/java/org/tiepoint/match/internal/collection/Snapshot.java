package org.tiepoint.match.internal.collection;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.Features;
import org.tiepoint.match.PairFilter;
import org.tiepoint.tune.Tuning;
import org.tiepoint.tune.internal.Tuner;

/**
 * Indexed images, immutable. Rows are numbered through the segments in image order, so ties go to
 * the lowest image and row.
 *
 * @param tunedRows how many rows there were when {@code tuning} was found
 */
public record Snapshot(
    IndexSpec spec,
    List<Image> images,
    List<Segment> segments,
    Locator locator,
    @Nullable Tuning tuning,
    int tunedRows) {
  /** Below this many pairs, a scan is over before tuning could begin to repay itself. */
  private static final long PAIRS_WORTH_TUNING = 100_000_000;

  /** Turns a snapshot's row numbers into images and their own rows. It holds no descriptors. */
  public record Locator(int[] images, int[] starts) {
    static int slot(int[] starts, int row) {
      if (starts.length == 2) {
        return 0;
      }
      int found = Arrays.binarySearch(starts, row);
      return found >= 0 ? found : -found - 2;
    }

    public int image(int row) {
      return images[slot(starts, row)];
    }

    public int row(int row) {
      return row - starts[slot(starts, row)];
    }
  }

  public static Snapshot of(
      IndexSpec spec,
      List<Image> images,
      List<Segment> segments,
      @Nullable Tuning tuning,
      int tunedRows) {
    int count = 0;
    for (Segment segment : segments) {
      count += segment.images().length;
    }
    Locator locator = new Locator(new int[count], new int[count + 1]);
    int slot = 0;
    for (Segment segment : segments) {
      for (int i = 0; i < segment.images().length; i++, slot++) {
        locator.images[slot] = segment.images()[i];
        locator.starts[slot + 1] =
            locator.starts[slot] + segment.starts()[i + 1] - segment.starts()[i];
      }
    }
    return new Snapshot(
        spec, List.copyOf(images), List.copyOf(segments), locator, tuning, tunedRows);
  }

  static Snapshot empty(IndexSpec spec) {
    return of(spec, List.of(), List.of(), null, 0);
  }

  public static Snapshot forReuse(Features image, IndexSpec spec, Workers workers) {
    return new SegmentMerger(empty(spec), List.of(Image.of(image)), workers).train();
  }

  public static Snapshot scanning(Features image, Metric metric) {
    return forReuse(image, IndexSpec.parse(Families.EXACT).with(metric), Workers.SERIAL);
  }

  /** One image, indexed for these queries alone. */
  public static Snapshot forQueries(
      Features train, Rows queries, int k, IndexSpec spec, Workers workers) {
    Image image = Image.of(train);
    Rows rows = image.source();
    if (rows.rows() == 0 || queries.rows() == 0) {
      return of(spec, List.of(image), List.of(), null, 0);
    }
    queries.checkComparable("the query", rows, "the train image");
    Metric metric = spec.metricFor(rows.type());
    Build build =
        new Build(MetricSpace.of(rows, metric), spec, MetricSpace.of(queries, metric), k, workers);
    BuiltIndex built;
    if (!spec.name().equals(Families.TUNED)) {
      built = BuiltIndex.build(build);
    } else if ((long) rows.rows() * queries.rows() < PAIRS_WORTH_TUNING) {
      built = BuiltIndex.exact(build, "a scan meets any target, and is over sooner than tuning");
    } else {
      built =
          new Tuner(
                  build.space(), new int[rows.rows()], build.queries(), spec, workers, share -> {})
              .tune()
              .built();
    }
    return of(
        spec,
        List.of(image),
        List.of(new Segment(rows, built, new int[1], new int[] {0, rows.rows()}, new BitSet())),
        null,
        0);
  }

  /** Whether there are no rows to match. */
  public boolean isEmpty() {
    return segments.isEmpty();
  }

  public Metric metric() {
    return isEmpty() ? spec.metricFor(Descriptors.Type.FLOAT) : onlySpace().metric();
  }

  /** The prepared rows of a snapshot of one image. */
  public MetricSpace onlySpace() {
    return segments.get(0).built().space();
  }

  /** Whether these rows are of the kind held here, so that what was tuned applies to them. */
  boolean holdsRowsLike(Rows other) {
    Rows own = isEmpty() ? null : segments.get(0).rows();
    return own != null && own.type() == other.type() && own.width() == other.width();
  }

  /** Few rows search back, once, so the planner decides unless exactness was asked for. */
  public IndexSpec specForSearchingBack() {
    Param effort =
        isEmpty() ? null : Families.named(segments.get(0).built().spec().name()).effort();
    boolean exact = effort == null || effort.of(segments.get(0).built().spec()) == Param.UNLIMITED;
    return Families.like(spec, exact ? Families.EXACT : Families.PLANNED).with(metric());
  }

  public void checkQuery(Rows queries) {
    if (!isEmpty() && queries.rows() > 0) {
      queries.checkComparable("the query", segments.get(0).rows(), "the train set");
    }
  }

  public Collector nearest(Rows queries, int k, @Nullable PairFilter filter, Workers workers) {
    int rows = 0;
    for (Segment segment : segments) {
      rows += Math.min(segment.liveRows(), segment.built().space().usableCount());
    }
    return search(
        queries,
        Collector.nearest(metric(), queries.rows(), Math.max(1, Math.min(k, rows))),
        filter,
        workers);
  }

  /** The two nearest rows of each query that passes the ratio test, and any two of the others. */
  public Collector forRatioTest(
      Rows queries, float ratio, @Nullable PairFilter filter, Workers workers) {
    return search(
        queries, Collector.forRatioTest(metric(), queries.rows(), ratio), filter, workers);
  }

  public Collector within(
      Rows queries, float radius, @Nullable PairFilter filter, Workers workers) {
    return search(queries, Collector.within(metric(), queries.rows(), radius), filter, workers);
  }

  /** Segments share the collector, so what the first and largest finds narrows the rest. */
  private Collector search(
      Rows queries, Collector collector, @Nullable PairFilter filter, Workers workers) {
    checkQuery(queries);
    if (!isEmpty() && queries.rows() > 0) {
      MetricSpace prepared = MetricSpace.of(queries, metric());
      searchSegments(prepared, collector, filter, workers);
      int[] doubtful = collector.doubtful();
      if (doubtful.length > 0) {
        searchSegments(prepared.only(doubtful), collector, filter, workers);
      }
    }
    return collector.sorted();
  }

  private void searchSegments(
      MetricSpace queries, Collector collector, @Nullable PairFilter filter, Workers workers) {
    int firstRow = 0;
    for (Segment segment : segments) {
      segment
          .built()
          .search(new Batch(queries, collector, firstRow, segment.filter(filter), workers));
      firstRow += segment.rows().rows();
    }
  }

  public String explain() {
    StringJoiner lines = new StringJoiner("\n").setEmptyValue("nothing to search");
    for (Segment segment : segments) {
      BuiltIndex built = segment.built();
      lines.add(built.spec() + " on " + segment.liveRows() + " rows: " + built.reason());
    }
    return lines + "\n" + KernelSet.describe();
  }
}
