package org.tiepoint.collection.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.tune.internal.Tuner;

/** Carries out merges on a snapshot. It takes no lock, and changes nothing that others can see. */
final class SegmentMerger {
  private final Workers workers;
  private final List<Segment> built = new ArrayList<>();
  private Snapshot state;
  private @Nullable Tuned found;

  SegmentMerger(Snapshot state, Workers workers) {
    state.images().checkOneKind(state.spec());
    this.state = state;
    this.workers = workers;
  }

  /** The segments that were built so far. */
  List<Segment> built() {
    return built;
  }

  /** What tuning found, if it ran here. */
  @Nullable Tuned found() {
    return found;
  }

  /** Runs every merge that is due. */
  Snapshot train() {
    for (Merge merge = MergePolicy.next(state, List.of());
        merge != null;
        merge = MergePolicy.next(state, List.of())) {
      run(merge);
    }
    return state;
  }

  Snapshot compact() {
    for (Segment segment : train().segments()) {
      if (!segment.removed().isEmpty()) {
        run(Merge.of(state.images(), segment.firstImage(), segment.endImage(), false));
      }
    }
    return state;
  }

  Snapshot run(Merge merge) {
    if (merge.tunes()) {
      return tune(null, share -> {});
    }
    int[] numbers = state.images().live(merge.from(), merge.to());
    return with(join(state, numbers, (space, starts) -> index(numbers[0], space)), state.tuned());
  }

  Snapshot tune(@Nullable Rows queries, DoubleConsumer progress) {
    if (!state.spec().name().equals(SpecTable.TUNED)) {
      throw new IllegalArgumentException(
          "only a matcher with the spec auto can be tuned, but this one has " + state.spec());
    }
    Rows kind = state.images().kind();
    if (kind == null) {
      throw new IllegalArgumentException("there are no descriptors to tune on; add images first");
    }
    Rows sample = queries == null || queries.rows() == 0 ? null : queries;
    if (sample != null) {
      sample.checkComparable("the sample queries", kind, "the collection");
    }
    Segment all =
        join(
            state,
            state.liveImages(),
            (space, starts) -> {
              int[] imageOfRow = new int[space.rows().rows()];
              Arrays.setAll(imageOfRow, row -> Locator.slot(starts, row));
              MetricSpace prepared = sample == null ? null : MetricSpace.of(sample, space.metric());
              Tuner.Choice tuned =
                  new Tuner(space, imageOfRow, prepared, state.spec(), workers, progress).tune();
              found = new Tuned(tuned.tuning(), imageOfRow.length, kind.slice(0, 0));
              return tuned.built();
            });
    return with(all, found);
  }

  private Snapshot with(Segment segment, @Nullable Tuned tuned) {
    built.add(segment);
    state =
        Snapshot.of(
            state.spec(),
            state.images().movedTo(segment),
            segment.placedAmong(state.segments()),
            tuned);
    return state;
  }

  /** Extends the index of the segment that begins with the same image, where that can be done. */
  private BuiltIndex index(int firstImage, MetricSpace space) {
    for (Segment segment : state.segments()) {
      if (segment.firstImage() == firstImage && segment.removed().isEmpty()) {
        BuiltIndex earlier = segment.built();
        Index extended = earlier.index().extendedTo(space, workers);
        if (extended != null) {
          return new BuiltIndex(space, extended, earlier.spec(), earlier.reason());
        }
      }
    }
    Tuned tuned = state.tuned();
    if (tuned == null) {
      return BuiltIndex.build(BuildRequest.forReuse(space, state.spec(), workers));
    }
    return BuiltIndex.build(BuildRequest.forReuse(space, tuned.tuning().spec(), workers))
        .because("tuned for " + state.spec());
  }

  /** Joins the rows of these live images, and indexes them. */
  static Segment join(
      Snapshot state, int[] numbers, BiFunction<MetricSpace, int[], BuiltIndex> indexer) {
    List<Image> images = new ArrayList<>();
    int[] starts = new int[numbers.length + 1];
    for (int i = 0; i < numbers.length; i++) {
      images.add(state.image(numbers[i]));
      starts[i + 1] = starts[i] + images.get(i).count();
    }
    Rows rows = Image.join(images);
    MetricSpace space = MetricSpace.of(rows, state.spec().metricFor(rows.type()));
    return new Segment(rows, indexer.apply(space, starts), numbers, starts, new BitSet());
  }
}
