package org.tiepoint.collection.internal;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.index.internal.SpecTable;

/**
 * Says what to index next, so that no full rebuild is needed. New images form a segment, which
 * absorbs the segments before it while they are not much larger. So there are logarithmically many
 * segments, and each row is indexed logarithmically often. Removed rows are skipped until they pass
 * a share.
 */
final class MergePolicy {
  private static final int MERGE_RATIO = 3;
  private static final int ROWS_PER_REMOVED = 4;

  /** Tuned settings hold for about the size they were tuned at. */
  private static final int GROWTH_TO_RETUNE = 2;

  /**
   * A merge may start beside others if it is this many times smaller than each. New images then
   * need not wait out a long merge, and only a few merges ever run at once.
   */
  private static final int SMALLER_THAN_RUNNING = 8;

  private MergePolicy() {}

  /** The next merge that can start beside the running ones, or null if none is due. */
  static @Nullable Merge next(Snapshot state, List<Merge> running) {
    ImageTable images = state.images();
    Rows kind = images.kind();
    if (kind == null) {
      return null;
    }
    if (state.spec().name().equals(SpecTable.TUNED)) {
      Tuned tuned = state.tuned();
      Merge all = Merge.of(images, 0, images.size(), true);
      boolean suits = tuned != null && tuned.suits(kind);
      if (tuned == null || !suits || all.rows() > (long) GROWTH_TO_RETUNE * tuned.rows()) {
        if (running.isEmpty()) {
          return all;
        } else if (!suits || !running.get(0).tunes()) {
          return null;
        }
      }
    }
    int free = 0;
    int mostRows = Integer.MAX_VALUE;
    for (Merge merge : running) {
      free = Math.max(free, merge.to());
      mostRows = Math.min(mostRows, merge.rows() / SMALLER_THAN_RUNNING);
    }
    Merge merge = ofNewImages(state, free, mostRows);
    return merge != null ? merge : compaction(state, running, mostRows);
  }

  /**
   * @param free the first image number that no running merge holds
   */
  private static @Nullable Merge ofNewImages(Snapshot state, int free, int mostRows) {
    ImageTable images = state.images();
    int from = firstUnindexed(state, free);
    int rows = images.rows(from, images.size());
    if (rows == 0 || rows > mostRows) {
      return null;
    }
    for (int i = state.segments().size() - 1; i >= 0; i--) {
      Segment segment = state.segments().get(i);
      if (segment.firstImage() < from) {
        int live = segment.liveRows();
        if (segment.firstImage() < free
            || live >= (long) MERGE_RATIO * rows
            || rows + live > mostRows) {
          break;
        }
        rows += live;
        from = segment.firstImage();
      }
    }
    return Merge.of(images, from, images.size(), false);
  }

  private static int firstUnindexed(Snapshot state, int from) {
    for (int number : state.images().live(from, state.images().size())) {
      if (Arrays.binarySearch(state.locator().images(), number) < 0) {
        return number;
      }
    }
    return state.images().size();
  }

  private static @Nullable Merge compaction(Snapshot state, List<Merge> running, int mostRows) {
    for (Segment segment : state.segments()) {
      if (segment.removed().cardinality() > segment.rows().rows() / ROWS_PER_REMOVED
          && segment.liveRows() <= mostRows
          && running.stream().noneMatch(merge -> merge.overlaps(segment))) {
        return Merge.of(state.images(), segment.firstImage(), segment.endImage(), false);
      }
    }
    return null;
  }
}
