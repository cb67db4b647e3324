package org.tiepoint.index.internal.hnsw;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * Inserts rows in batches, each in two parallel steps. First every new row searches the graph of
 * the earlier batches and links to its neighbours. Then those neighbours link back, in the order of
 * the batch. No step reads what another thread writes, so the graph is the same at any thread
 * count.
 */
final class GraphBuilder {
  /**
   * Rows of one batch cannot link to each other, so a batch has at most one row for every 64 that
   * this call has inserted: after 6,400 rows, 100. Rows from earlier calls do not count. A new
   * image may be unlike all of them, and in one large batch its rows would miss their true
   * neighbours.
   */
  private static final int INSERTED_PER_BATCH_ROW = 64;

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
          Math.min(
              rows.length - done, Math.max(1, Math.min(MAX_BATCH, done / INSERTED_PER_BATCH_ROW)));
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

  /**
   * Links a new row to its neighbours on each of its levels, and returns those links. No node links
   * to the row yet, so the searches of other threads cannot meet it half written.
   */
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

  /**
   * Links the neighbours back to the new rows. Every thread reads the whole batch, but changes only
   * the nodes with {@code node % parts == part}, so no list needs a lock.
   */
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

  /**
   * A list is its length, then its links. A full one is chosen afresh from its links and the row.
   */
  private void addLink(int node, int level, int row, DistanceComputer computer) {
    int[] lists = graph.lists(node, level);
    int start = graph.start(node, level);
    int count = lists[start];
    if (count < graph.capacity(level)) {
      lists[start + 1 + count] = row;
      lists[start] = count + 1;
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
   * Chooses a node's links from candidates sorted nearest first, by the heuristic of Malkov and
   * Yashunin. A candidate is dropped if it is nearer to a kept link than to the node, since a
   * search reaches it through that link.
   *
   * <p>That rule never drops the node's own copies, which are all 0 apart. Many copies would fill
   * each other's lists and leave a search no way out. So once a quarter of the list is taken, a
   * copy of a kept link is dropped too.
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
