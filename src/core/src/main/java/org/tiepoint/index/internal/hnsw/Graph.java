package org.tiepoint.index.internal.hnsw;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;

/** Links by level. A list is its length, then room for its links. Changed only while building. */
final class Graph {
  static final int MAX_LEVEL = 24;

  final int nodes;
  final int m;

  /** The node where searches start, which is on the top level; -1 while there is none. */
  int entry = -1;

  private final int[] ground;

  /** The lists of levels 1 and up, for the few nodes that have any. */
  private final int[] @Nullable [] upper;

  Graph(int nodes, int m) {
    this(nodes, m, new int[groundSize(nodes, m)]);
  }

  private Graph(int nodes, int m, int[] ground) {
    this.nodes = nodes;
    this.m = m;
    this.ground = ground;
    this.upper = new int[nodes][];
  }

  private static int groundSize(int nodes, int m) {
    if ((long) nodes * (2 * m + 1) > Limits.MAX_VALUES) {
      throw new IllegalArgumentException(
          "hnsw with m="
              + m
              + " is limited to "
              + Limits.MAX_VALUES / (2 * m + 1)
              + " rows, but got "
              + nodes);
    }
    return nodes * (2 * m + 1);
  }

  Graph copyWithRoomFor(int more) {
    Graph copy = new Graph(more, m, Arrays.copyOf(ground, groundSize(more, m)));
    for (int node = 0; node < nodes; node++) {
      int[] lists = upper[node];
      copy.upper[node] = lists == null ? null : lists.clone();
    }
    copy.entry = entry;
    return copy;
  }

  void setLevel(int node, int level) {
    upper[node] = level == 0 ? null : new int[level * (m + 1)];
  }

  int level(int node) {
    int[] lists = upper[node];
    return lists == null ? 0 : lists.length / (m + 1);
  }

  int capacity(int level) {
    return level == 0 ? 2 * m : m;
  }

  /** The array that holds a list; {@link #start} says where. */
  int[] lists(int node, int level) {
    return level == 0 ? ground : requireNonNull(upper[node]);
  }

  int start(int node, int level) {
    return level == 0 ? node * (2 * m + 1) : (level - 1) * (m + 1);
  }

  /** Touches the cache lines of a node's ground list. The result means nothing. */
  int fetchGround(int node) {
    int start = start(node, 0);
    return ground[start] + ground[start + m] + ground[start + 2 * m];
  }

  void setLinks(int node, int level, int[] links) {
    lists(node, level)[start(node, level)] = links.length;
    System.arraycopy(links, 0, lists(node, level), start(node, level) + 1, links.length);
  }

  void write(Output out) {
    out.writeInt(entry);
    out.writeInts(ground);
    int[] raised = IntStream.range(0, nodes).filter(node -> level(node) > 0).toArray();
    out.writeInts(raised);
    for (int node : raised) {
      out.writeInts(lists(node, 1));
    }
  }

  static Graph read(Input in, int nodes, int m) {
    int entry = in.readInt(0, nodes - 1, "entry node");
    Graph graph = new Graph(nodes, m, in.readInts(groundSize(nodes, m)));
    graph.entry = entry;
    for (int node : in.readIds(Input.ANY, nodes)) {
      graph.upper[node] = in.readInts(Input.ANY);
    }
    for (int node = 0; node < nodes; node++) {
      for (int level = 0; level <= graph.level(node); level++) {
        graph.checkList(node, level);
      }
    }
    return graph;
  }

  private void checkList(int node, int level) {
    int[] lists = lists(node, level);
    int start = start(node, level);
    Input.check(lists[start] >= 0 && lists[start] <= capacity(level), "number of links");
    for (int i = start + 1; i <= start + lists[start]; i++) {
      Input.check(
          lists[i] >= 0 && lists[i] < nodes && (level == 0 || level(lists[i]) >= level), "link");
    }
  }
}
