package org.tiepoint.collection.internal;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * The collection at one moment, immutable. Rows are numbered through the segments in image order,
 * so ties go to the lowest image and row. One that is to be searched has every live image in a
 * segment.
 */
public record Snapshot(
    IndexSpec spec,
    ImageTable images,
    List<Segment> segments,
    Locator locator,
    @Nullable Tuned tuned) {
  public static Snapshot of(
      IndexSpec spec, ImageTable images, List<Segment> segments, @Nullable Tuned tuned) {
    return new Snapshot(spec, images, List.copyOf(segments), Locator.of(segments), tuned);
  }

  public Image image(int number) {
    return images.get(number);
  }

  /** The numbers of the images that have rows to match, rising. */
  public int[] liveImages() {
    return images.live(0, images.size());
  }

  /** The landmark id that a row carries, or a negative number. */
  public int landmark(int image, int row) {
    return image(image).landmark(row);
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

  /** Few rows search back, once, so the planner decides unless the search forth was exact. */
  public IndexSpec specForSearchingBack() {
    BuiltIndex built = segments.get(0).built();
    Param effort = SpecTable.effort(built.spec().name());
    if (effort != null && effort.of(built.spec()) != Param.UNLIMITED) {
      return Families.like(spec, SpecTable.PLANNED).with(metric());
    }
    boolean scans = effort == null || built.index().losesToScan(Param.UNLIMITED);
    return (scans ? Families.like(spec, SpecTable.EXACT) : built.spec()).with(metric());
  }

  public void checkQuery(Rows queries) {
    if (!isEmpty() && queries.rows() > 0) {
      queries.checkComparable("the query", segments.get(0).rows(), "the collection");
    }
  }

  public String explain() {
    StringJoiner lines = new StringJoiner("\n").setEmptyValue("nothing to search");
    int waiting = images.rows(0, images.size());
    for (Segment segment : segments) {
      BuiltIndex built = segment.built();
      waiting -= segment.liveRows();
      lines.add(built.spec() + " on " + segment.liveRows() + " rows: " + built.reason());
    }
    if (waiting > 0) {
      lines.add(waiting + " rows await training");
    }
    return lines + "\n" + KernelSet.describe();
  }
}
