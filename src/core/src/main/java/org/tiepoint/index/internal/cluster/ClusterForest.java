package org.tiepoint.index.internal.cluster;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Input;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Output;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Index;
import org.tiepoint.kernel.internal.Batch;
import org.tiepoint.kernel.internal.Gather;
import org.tiepoint.kernel.internal.Ruler;
import org.tiepoint.kernel.internal.Space;
import org.tiepoint.kernel.internal.Visited;

/** Trees of clusters, searched nearest centre first with one priority queue over all of them. */
final class ClusterForest implements Index {
  /** Only rows spaced out exponentially get this deep; what is left there becomes one leaf. */
  private static final int MAX_DEPTH = 64;

  private final Space space;
  private final IndexSpec spec;
  private final int trees;

  /** The first nodes are the roots. Every other node has its centre at {@code node - trees}. */
  private final Space centres;

  /** A node's children are {@code from..to}. A leaf's rows are {@code ~from..to} of leafRows. */
  private final int[] from;

  private final int[] to;
  private final int[] leafRows;

  /** The most children of any node. */
  private final int widest;

  private ClusterForest(
      Space space, IndexSpec spec, int trees, Rows centres, int[] from, int[] to, int[] leafRows) {
    this.space = space;
    this.spec = spec;
    this.trees = trees;
    this.centres = space.with(centres);
    this.from = from;
    this.to = to;
    this.leafRows = leafRows;
    this.widest =
        IntStream.range(0, from.length).map(n -> from[n] < 0 ? 0 : to[n] - from[n]).max().orElse(0);
  }

  /** Level by level, so that nodes are numbered and seeded alike at any thread count. */
  static Index build(Build build, int trees, Splitter splitter) {
    Space space = build.space();
    if ((long) trees * space.usableCount() > Limits.MAX_VALUES) {
      throw new IllegalArgumentException(
          trees
              + " trees of "
              + space.usableCount()
              + " rows are beyond the limit of 2^31 entries");
    }
    SplittableRandom random = build.random();
    IntArrayList from = new IntArrayList();
    IntArrayList to = new IntArrayList();
    IntArrayList leafRows = new IntArrayList(trees * space.usableCount());
    List<Rows> centres = new ArrayList<>(List.of(space.rows().slice(0, 0)));
    List<int[]> level = Collections.nCopies(trees, space.usable());
    int nodes = trees;
    for (int depth = 0; !level.isEmpty(); depth++) {
      Splitter.@Nullable Split[] splits =
          depth < MAX_DEPTH
              ? split(level, splitter, random, build.workers())
              : new Splitter.Split[level.size()];
      List<int[]> next = new ArrayList<>();
      for (int i = 0; i < splits.length; i++) {
        Splitter.Split split = splits[i];
        if (split == null) {
          from.add(~leafRows.size());
          leafRows.addElements(leafRows.size(), level.get(i));
          to.add(leafRows.size());
        } else {
          from.add(nodes);
          nodes += split.groups().length;
          to.add(nodes);
          centres.add(split.centres());
          Collections.addAll(next, split.groups());
        }
      }
      level = next;
    }
    return new ClusterForest(
        space,
        build.spec(),
        trees,
        Rows.concat(centres),
        from.toIntArray(),
        to.toIntArray(),
        leafRows.toIntArray());
  }

  private static Splitter.@Nullable Split[] split(
      List<int[]> level, Splitter splitter, SplittableRandom random, Workers workers) {
    Splitter.@Nullable Split[] splits = new Splitter.Split[level.size()];
    long[] seeds = random.longs(splits.length).toArray();
    boolean fewNodes = splits.length < 2 * workers.threads();
    (fewNodes ? Workers.SERIAL : workers)
        .each(
            splits.length,
            i ->
                splits[i] =
                    splitter.split(
                        level.get(i),
                        new SplittableRandom(seeds[i]),
                        fewNodes ? workers : Workers.SERIAL));
    return splits;
  }

  static Index read(Input in, Space space, IndexSpec spec, int trees) {
    Rows centres = Rows.read(in);
    centres.checkComparable("the centres", space.rows(), "the rows");
    int[] from = in.readInts(trees + centres.rows());
    int[] to = in.readInts(from.length);
    int[] leafRows = in.readIds(Input.ANY, space.rows().rows());
    int nextChild = trees;
    for (int node = 0; node < from.length; node++) {
      if (from[node] < 0) {
        Input.check(to[node] <= leafRows.length, "leaf");
      } else {
        Input.check(
            from[node] == nextChild
                && nextChild > node
                && to[node] > nextChild
                && to[node] <= from.length,
            "child");
        nextChild = to[node];
      }
    }
    return new ClusterForest(space, spec, trees, centres, from, to, leafRows);
  }

  @Override
  public void write(Output out) {
    centres.rows().write(out);
    out.writeInts(from);
    out.writeInts(to);
    out.writeInts(leafRows);
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public void search(Batch batch, double checks) {
    batch.forEachQuery(() -> new Traversal(batch, (int) checks));
  }

  private final class Traversal implements IntConsumer {
    private final int checks;
    private final Gather gather;
    private final Ruler toCentres;
    private final @Nullable Visited visited = trees > 1 ? new Visited(space.rows().rows()) : null;
    private final Branches branches = new Branches();
    private final int[] children = new int[widest];
    private final float[] distances = new float[widest];

    Traversal(Batch batch, int checks) {
      this.checks = checks;
      this.gather = new Gather(space, batch);
      this.toCentres = new Ruler(batch.queries(), centres);
    }

    @Override
    public void accept(int query) {
      int checked = 0;
      for (int root = 0; root < trees; root++) {
        checked += descend(query, root);
      }
      while (!branches.isEmpty() && !gather.isDone(query, checked, checks)) {
        checked += descend(query, branches.takeNearest());
      }
      gather.flush(query);
      branches.clear();
      if (visited != null) {
        visited.clear();
      }
    }

    private int descend(int query, int start) {
      int node = start;
      while (from[node] >= 0) {
        int count = to[node] - from[node];
        int firstCentre = from[node] - trees;
        for (int i = 0; i < count; i++) {
          children[i] = firstCentre + i;
        }
        toCentres.measure(query, children, count, distances);
        node = branches.addAllButNearest(from[node], distances, count);
      }
      return gather.add(query, leafRows, ~from[node], to[node], visited);
    }
  }
}
