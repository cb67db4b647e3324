package org.tiepoint.collection.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.plan.BuiltIndex;

/** Exact scans that stand in for an index over the images that have none yet. */
final class StandIns {
  /** Small scans are joined up to this size: each costs a pass over the queries. */
  private static final int JOINED_ROWS = 4096;

  private List<Segment> scans = List.of();

  /** A snapshot that can be searched. Scans are kept for the next time, with their packed rows. */
  Snapshot complete(Snapshot state) {
    state.images().checkOneKind(state.spec());
    dropIndexed(state.segments());
    scans = Segment.marked(scans, state.images());
    Snapshot complete = withScans(state);
    int[] covered = complete.locator().images();
    int[] live = state.liveImages();
    int gap = 0;
    for (int i = 0; i <= live.length; i++) {
      if (i == live.length || Arrays.binarySearch(covered, live[i]) >= 0) {
        if (gap < i) {
          scan(state, live[gap], live[i - 1] + 1, gap == 0 ? -1 : live[gap - 1]);
        }
        gap = i + 1;
      }
    }
    return withScans(state);
  }

  void dropIndexed(List<Segment> indexed) {
    scans = new ArrayList<>(scans);
    scans.removeIf(scan -> indexed.stream().anyMatch(scan::overlaps));
  }

  private void scan(Snapshot state, int from, int to, int imageBefore) {
    int first = from;
    for (Segment scan : scans) {
      if (scan.firstImage() <= imageBefore
          && imageBefore < scan.endImage()
          && state.images().rows(scan.firstImage(), to) <= JOINED_ROWS) {
        first = scan.firstImage();
      }
    }
    Segment scan =
        SegmentMerger.join(
            state,
            state.images().live(first, to),
            (space, starts) ->
                BuiltIndex.exact(
                    BuildRequest.forReuse(space, state.spec(), Workers.SERIAL),
                    "they await training"));
    scans = scan.placedAmong(scans);
  }

  private Snapshot withScans(Snapshot state) {
    List<Segment> all = new ArrayList<>(state.segments());
    all.addAll(scans);
    all.sort(Comparator.comparingInt(Segment::firstImage));
    return Snapshot.of(state.spec(), state.images(), all, state.tuned());
  }
}
