package org.tiepoint.index.internal.hnsw;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.index.internal.MinHeap;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.RowFilter;
import org.tiepoint.search.internal.scan.Visited;

/** The beam search that building and searching share. Belongs to one thread. */
final class Walk {
  final Visited visited;

  private final Graph graph;
  private final MinHeap frontier = new MinHeap();

  /** The best rows so far, complemented so that the worst is on top. */
  private final MinHeap beam = new MinHeap();

  private final int[] unseen;
  private final float[] distances;

  /** Written only so that the compiler keeps the loads that fetch the likeliest next list. */
  @SuppressWarnings("unused")
  private int fetched;

  Walk(Graph graph) {
    this.graph = graph;
    this.visited = new Visited(graph.nodes);
    this.unseen = new int[graph.capacity(0)];
    this.distances = new float[unseen.length];
  }

  /** Steps greedily from the entry down to {@code level}, and returns the {@link Ranked} node. */
  long descend(DistanceComputer computer, int query, int level, @Nullable RowFilter hiding) {
    long best = Ranked.pack(computer.between(query, graph.entry), graph.entry);
    for (int above = graph.level(graph.entry); above > level; above--) {
      for (long before = ~best; before != best; ) {
        before = best;
        int[] lists = graph.lists(Ranked.id(before), above);
        int start = graph.start(Ranked.id(before), above);
        System.arraycopy(lists, start + 1, unseen, 0, lists[start]);
        int count = measure(computer, query, lists[start], hiding);
        for (int i = 0; i < count; i++) {
          best = Math.min(best, Ranked.pack(distances[i], unseen[i]));
        }
      }
    }
    return best;
  }

  /** Searches one level. With a batch, rows that it refuses are passed through but not kept. */
  void explore(
      DistanceComputer computer,
      int query,
      long start,
      int level,
      int width,
      @Nullable Batch batch) {
    RowFilter hiding = hiding(batch);
    visited.clear();
    frontier.clear();
    beam.clear();
    unseen[0] = Ranked.id(start);
    visited.add(unseen, 0, 1, unseen, 0);
    consider(query, start, width, batch);
    while (!frontier.isEmpty()) {
      long next = frontier.pop();
      if (!isPromising(query, next, width, batch)) {
        return;
      }
      int[] lists = graph.lists(Ranked.id(next), level);
      int first = graph.start(Ranked.id(next), level);
      int count = visited.add(lists, first + 1, first + 1 + lists[first], unseen, 0);
      if (level == 0 && !frontier.isEmpty()) {
        fetched = graph.fetchGround(Ranked.id(frontier.peek()));
      }
      count = measure(computer, query, count, hiding);
      for (int i = 0; i < count; i++) {
        consider(query, Ranked.pack(distances[i], unseen[i]), width, batch);
      }
    }
  }

  /** Measures those of the first {@code count} unseen rows that are not hidden, and counts them. */
  private int measure(DistanceComputer computer, int query, int count, @Nullable RowFilter hiding) {
    int shown = hiding == null ? count : hiding.keepAllowed(query, unseen, 0, count);
    computer.measure(query, unseen, 0, shown, distances);
    return shown;
  }

  static @Nullable RowFilter hiding(@Nullable Batch batch) {
    RowFilter filter = batch == null ? null : batch.filter();
    return filter != null && filter.hidesRows() ? filter : null;
  }

  private boolean isPromising(int query, long ranked, int width, @Nullable Batch batch) {
    return beam.size() < width
        || ranked <= ~beam.peek()
        || (batch != null
            && batch.collector().isRadius()
            && Ranked.value(ranked) <= batch.collector().bound(query));
  }

  private void consider(int query, long ranked, int width, @Nullable Batch batch) {
    boolean allowed = batch == null || batch.allows(query, Ranked.id(ranked));
    if (allowed && batch != null) {
      batch.offer(query, Ranked.id(ranked), Ranked.value(ranked));
    }
    if (isPromising(query, ranked, width, batch)) {
      frontier.push(ranked);
      if (allowed && beam.size() < width) {
        beam.push(~ranked);
      } else if (allowed && ranked < ~beam.peek()) {
        beam.replaceLeast(~ranked);
      }
    }
  }

  /** Empties the beam, nearest first. */
  long[] found() {
    long[] found = new long[beam.size()];
    for (int i = found.length - 1; i >= 0; i--) {
      found[i] = ~beam.pop();
    }
    return found;
  }
}
