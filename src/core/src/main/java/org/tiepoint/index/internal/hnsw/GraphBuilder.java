package org.tiepoint.index.internal.hnsw;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * Inserts rows in small batches. The rows of a batch look for neighbours in a graph that stands
 * still, and links back are added in row order, so the graph is the same at any thread count.
 */
final class GraphBuilder {
  /**
   * Rows of one batch cannot see each other, so a batch is kept to this share of the rows added so
   * far. Earlier additions do not count: the new rows may be unlike any of them.
   */
  private static final int ADDED_PER_BATCH = 64;

  private static final int MAX_BATCH = 2048;

  private final Graph graph;
  private final MetricSpace space;
  private final int beamWidth;
  private final Workers workers;
  private final Walk[] walks;

  GraphBuilder(Graph graph, MetricSpace space, int beamWidth, Workers workers) {
    this.graph = graph;
    this.space = space;
    this.beamWidth = beamWidth;
    this.workers = workers;
    this.walks = new Walk[workers.threads()];
    Arrays.setAll(walks, i -> new Walk(graph));
  }

  /** Adds the usable rows from {@code firstRow} on, in a seeded order. */
  void insertFrom(int firstRow, SplittableRandom random) {
    int[] rows =
        Ids.shuffled(
            Arrays.stream(space.usable()).filter(row -> row >= firstRow).toArray(), random);
    for (int row : rows) {
      int level = 0;
      while (level < Graph.MAX_LEVEL && random.nextInt(graph.m) == 0) {
        level++;
      }
      graph.setLevel(row, level);
    }
    for (int done = 0; done < rows.length; ) {
      int size =
          Math.min(rows.length - done, Math.max(1, Math.min(MAX_BATCH, done / ADDED_PER_BATCH)));
      insert(Arrays.copyOfRange(rows, done, done + size));
      done += size;
    }
  }

  private void insert(int[] rows) {
    int parts = Math.min(walks.length, 1 + rows.length / 8);
    if (graph.entry >= 0) {
      int[][][] links = new int[rows.length][][];
      workers.each(
          parts,
          part -> {
            DistanceComputer computer = new DistanceComputer(space, space);
            for (int i = part; i < rows.length; i += parts) {
              links[i] = linkOut(rows[i], walks[part], computer);
            }
          });
      workers.each(parts, part -> linkBack(rows, links, part, parts));
    }
    for (int row : rows) {
      if (graph.entry < 0 || graph.level(row) > graph.level(graph.entry)) {
        graph.entry = row;
      }
    }
  }

  /** Sets the row's own lists, which nothing points to yet, and returns them by level. */
  private int[][] linkOut(int row, Walk walk, DistanceComputer computer) {
    int top = Math.min(graph.level(row), graph.level(graph.entry));
    int[][] links = new int[top + 1][];
    long start = walk.descend(computer, row, top, null);
    for (int level = top; level >= 0; level--) {
      walk.explore(computer, row, start, level, beamWidth, null);
      long[] found = walk.found();
      start = found[0];
      links[level] = diverse(found, graph.m, computer);
      graph.setLinks(row, level, links[level]);
    }
    return links;
  }

  /** Each part owns the nodes that leave its remainder. */
  private void linkBack(int[] rows, int[][][] links, int part, int parts) {
    DistanceComputer computer = new DistanceComputer(space, space);
    for (int i = 0; i < rows.length; i++) {
      for (int level = 0; level < links[i].length; level++) {
        for (int node : links[i][level]) {
          if (node % parts == part) {
            addLink(node, level, rows[i], computer);
          }
        }
      }
    }
  }

  private void addLink(int node, int level, int row, DistanceComputer computer) {
    int[] lists = graph.lists(node, level);
    int start = graph.start(node, level);
    int count = lists[start];
    if (count < graph.capacity(level)) {
      lists[start + ++lists[start]] = row;
      return;
    }
    int[] links = Arrays.copyOfRange(lists, start + 1, start + count + 2);
    links[count] = row;
    computer.fetch(links, links.length);
    long[] candidates = new long[links.length];
    Arrays.setAll(candidates, i -> Ranked.pack(computer.between(node, links[i]), links[i]));
    Arrays.sort(candidates);
    graph.setLinks(node, level, diverse(candidates, count, computer));
  }

  /**
   * The paper's heuristic: a candidate is dropped if one already kept is nearer to it. So is a copy
   * of one already kept, or a crowd of copies would link only to each other and trap searches.
   */
  private static int[] diverse(long[] candidates, int most, DistanceComputer computer) {
    int[] kept = new int[most];
    int count = 0;
    for (int i = 0; i < candidates.length && count < most; i++) {
      boolean covered = false;
      for (int j = 0; j < count && !covered; j++) {
        float apart = computer.between(Ranked.id(candidates[i]), kept[j]);
        covered = apart < Ranked.value(candidates[i]) || (apart == 0 && count >= most / 4);
      }
      if (!covered) {
        kept[count++] = Ranked.id(candidates[i]);
      }
    }
    return Arrays.copyOf(kept, count);
  }
}
