package org.tiepoint.match.internal.collection;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.tune.Tuning;
import org.tiepoint.tune.internal.Tuner;

/**
 * Brings a snapshot up to date without a full rebuild. New images form a segment, which absorbs the
 * segments before it while they are not much larger. So there are logarithmically many segments,
 * and each row is indexed logarithmically often. Removed rows are skipped until they pass a share.
 */
final class SegmentMerger {
  private static final int MERGE_RATIO = 3;
  private static final int ROWS_PER_REMOVED = 4;

  /** Tuned settings hold for about the size they were tuned at. */
  private static final int GROWTH_TO_RETUNE = 2;

  private final Snapshot before;
  private final List<Image> images;
  private final Workers workers;
  private final IntArrayList live = new IntArrayList();
  private @Nullable Tuning tuning;
  private int liveRows;

  SegmentMerger(Snapshot before, List<Image> images, Workers workers) {
    this.before = before;
    this.images = new ArrayList<>(images);
    this.workers = workers;
    this.tuning = before.tuning();
    for (int number = 0; number < images.size(); number++) {
      Image image = images.get(number);
      if (image.count() > 0) {
        live.add(number);
        liveRows += image.count();
        checkLikeTheFirst(number);
      }
    }
  }

  private Rows firstRows() {
    return images.get(live.getInt(0)).source();
  }

  private void checkLikeTheFirst(int number) {
    Rows rows = images.get(number).source();
    Rows first = firstRows();
    if (rows.type() == first.type() && rows.width() == first.width()) {
      return;
    }
    rows.checkComparable(name(number), first, name(live.getInt(0)));
    if (before.spec().metric().isEmpty()) {
      throw new IllegalArgumentException(
          "descriptors differ in type: "
              + name(number)
              + " is "
              + rows.type()
              + ", but "
              + name(live.getInt(0))
              + " is "
              + first.type()
              + "; set a metric in the spec to compare them");
    }
  }

  private String name(int number) {
    String name = images.get(number).name();
    return "image " + number + (name == null ? "" : " (" + name + ")");
  }

  Snapshot train() {
    if (needsTuning()) {
      return tune(null, share -> {});
    }
    List<Segment> segments = new ArrayList<>();
    int indexedUpTo = -1;
    for (Segment old : before.segments()) {
      Segment segment = old.markedFrom(images);
      indexedUpTo = segment.images()[segment.images().length - 1];
      if (segment.liveRows() > 0) {
        segments.add(segment);
      }
    }
    int firstNew = indexedUpTo + 1;
    int rows = rowsFrom(firstNew);
    if (rows > 0) {
      Segment oldest = null;
      while (!segments.isEmpty()
          && segments.get(segments.size() - 1).liveRows() < (long) MERGE_RATIO * rows) {
        oldest = segments.remove(segments.size() - 1);
        rows += oldest.liveRows();
        firstNew = oldest.images()[0];
      }
      Segment grown = oldest;
      segments.add(segment(firstNew, images.size(), (space, starts) -> grow(grown, space)));
    }
    segments.replaceAll(this::compacted);
    return Snapshot.of(before.spec(), images, segments, tuning, before.tunedRows());
  }

  private boolean needsTuning() {
    return before.spec().name().equals(Families.TUNED)
        && liveRows > 0
        && (liveRows > (long) GROWTH_TO_RETUNE * before.tunedRows()
            || !before.holdsRowsLike(firstRows()));
  }

  private int rowsFrom(int firstImage) {
    int rows = 0;
    for (Image image : images.subList(firstImage, images.size())) {
      rows += image.count();
    }
    return rows;
  }

  private Segment compacted(Segment segment) {
    if (segment.removed().cardinality() <= segment.rows().rows() / ROWS_PER_REMOVED) {
      return segment;
    }
    return segment(
        segment.images()[0],
        segment.images()[segment.images().length - 1] + 1,
        (space, starts) -> grow(null, space));
  }

  Snapshot tune(@Nullable Rows queries, DoubleConsumer progress) {
    if (live.isEmpty()) {
      throw new IllegalArgumentException("there are no descriptors to tune on; add images first");
    }
    if (queries != null && queries.rows() > 0) {
      queries.checkComparable("the sample queries", firstRows(), "the collection");
    }
    Segment all =
        segment(
            0,
            images.size(),
            (space, starts) -> {
              int[] imageOfRow = new int[space.rows().rows()];
              Arrays.setAll(imageOfRow, row -> Locator.slot(starts, row));
              MetricSpace prepared =
                  queries == null || queries.rows() == 0
                      ? null
                      : MetricSpace.of(queries, space.metric());
              Tuner.Tuned tuned =
                  new Tuner(space, imageOfRow, prepared, before.spec(), workers, progress).tune();
              tuning = tuned.tuning();
              return tuned.built();
            });
    return Snapshot.of(before.spec(), images, List.of(all), tuning, liveRows);
  }

  private BuiltIndex grow(@Nullable Segment oldest, MetricSpace space) {
    if (oldest != null && oldest.removed().isEmpty()) {
      BuiltIndex earlier = oldest.built();
      Index extended = earlier.index().extendedTo(space, workers);
      if (extended != null) {
        return new BuiltIndex(space, extended, earlier.spec(), earlier.reason());
      }
    }
    if (tuning == null) {
      return BuiltIndex.build(Build.forReuse(space, before.spec(), workers));
    }
    return BuiltIndex.build(Build.forReuse(space, tuning.spec(), workers))
        .because("tuned for " + before.spec());
  }

  /** Indexes the live images numbered {@code from..to}, and points them at the joined rows. */
  private Segment segment(int from, int to, BiFunction<MetricSpace, int[], BuiltIndex> indexer) {
    IntArrayList numbers = new IntArrayList();
    List<Rows> parts = new ArrayList<>();
    for (int number = from; number < to; number++) {
      if (images.get(number).count() > 0) {
        numbers.add(number);
        parts.add(images.get(number).rows());
      }
    }
    Rows rows = Rows.concat(parts);
    parts.clear();
    int[] starts = new int[numbers.size() + 1];
    for (int i = 0; i < numbers.size(); i++) {
      Image image = images.get(numbers.getInt(i));
      images.set(numbers.getInt(i), image.movedTo(rows, starts[i]));
      starts[i + 1] = starts[i] + image.count();
    }
    Metric metric = before.spec().metricFor(firstRows().type());
    return new Segment(
        rows,
        indexer.apply(MetricSpace.of(rows, metric), starts),
        numbers.toIntArray(),
        starts,
        new BitSet());
  }
}
