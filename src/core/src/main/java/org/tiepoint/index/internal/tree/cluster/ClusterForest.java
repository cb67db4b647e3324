package org.tiepoint.index.internal.tree.cluster;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.tree.forest.Forest;
import org.tiepoint.index.internal.tree.forest.Traversal;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;

/** Trees of clusters, searched nearest centre first with one priority queue over all of them. */
final class ClusterForest implements Index {
  /** Only rows spaced out exponentially get this deep; what is left there becomes one leaf. */
  private static final int MAX_DEPTH = 64;

  private final IndexSpec spec;
  private final int trees;

  /** The first nodes are the roots. Every other node has its centre at {@code node - trees}. */
  private final MetricSpace centres;

  /**
   * A node's children are {@code starts..ends}. A leaf's rows are {@code ~starts..ends} of
   * leafRows.
   */
  private final int[] starts;

  private final int[] ends;
  private final int[] leafRows;
  private final Forest forest;

  /** The most children of any node. */
  private final int widest;

  private ClusterForest(
      MetricSpace space,
      IndexSpec spec,
      int trees,
      Rows centres,
      int[] starts,
      int[] ends,
      int[] leafRows) {
    this.spec = spec;
    this.trees = trees;
    this.centres = space.with(centres);
    this.starts = starts;
    this.ends = ends;
    this.leafRows = leafRows;
    this.forest = new Forest(space, trees, new int[][] {leafRows}, false);
    this.widest =
        IntStream.range(0, starts.length)
            .map(n -> starts[n] < 0 ? 0 : ends[n] - starts[n])
            .max()
            .orElse(0);
  }

  /** Level by level, so that nodes are numbered and seeded alike at any thread count. */
  static Index build(BuildRequest build, int trees, Splitter splitter) {
    MetricSpace space = build.space();
    if ((long) trees * space.usableCount() > Limits.MAX_VALUES) {
      throw new IllegalArgumentException(
          trees
              + " trees of "
              + space.usableCount()
              + " rows are beyond the limit of 2^31 entries");
    }
    SplittableRandom random = build.random();
    IntArrayList starts = new IntArrayList();
    IntArrayList ends = new IntArrayList();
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
          starts.add(~leafRows.size());
          leafRows.addElements(leafRows.size(), level.get(i));
          ends.add(leafRows.size());
        } else {
          starts.add(nodes);
          nodes += split.groups().length;
          ends.add(nodes);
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
        starts.toIntArray(),
        ends.toIntArray(),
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

  static Index read(Input in, MetricSpace space, IndexSpec spec, int trees) {
    Rows centres = Rows.read(in);
    centres.checkComparable("the centres", space.rows(), "the rows");
    int[] starts = in.readInts(trees + centres.rows());
    int[] ends = in.readInts(starts.length);
    int[] leafRows = in.readIds(Input.ANY, space.rows().rows());
    int nextChild = trees;
    for (int node = 0; node < starts.length; node++) {
      if (starts[node] < 0) {
        Input.check(~starts[node] <= ends[node] && ends[node] <= leafRows.length, "leaf");
      } else {
        Input.check(
            starts[node] == nextChild
                && nextChild > node
                && ends[node] > nextChild
                && ends[node] <= starts.length,
            "child");
        nextChild = ends[node];
      }
    }
    return new ClusterForest(space, spec, trees, centres, starts, ends, leafRows);
  }

  @Override
  public void write(Output out) {
    centres.rows().write(out);
    out.writeInts(starts);
    out.writeInts(ends);
    out.writeInts(leafRows);
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public boolean losesToScan(double checks) {
    return forest.losesToScan(checks);
  }

  @Override
  public void search(Batch batch, double checks) {
    forest.search(
        batch, batch.queries().usable(), (int) checks, () -> new NearestFirst(batch.queries()));
  }

  private final class NearestFirst extends Traversal {
    private final DistanceComputer toCentres;
    private final Branches branches = new Branches();
    private final int[] children = new int[widest];
    private final float[] distances = new float[widest];
    private int query;
    private int nextRoot;

    NearestFirst(MetricSpace queries) {
      this.toCentres = new DistanceComputer(queries, centres);
    }

    @Override
    protected void start(int nextQuery) {
      query = nextQuery;
      nextRoot = 0;
      branches.clear();
    }

    @Override
    protected boolean next() {
      if (nextRoot == trees && branches.isEmpty()) {
        return false;
      }
      int node = nextRoot < trees ? nextRoot++ : branches.takeNearest();
      while (starts[node] >= 0) {
        int count = ends[node] - starts[node];
        int firstCentre = starts[node] - trees;
        for (int i = 0; i < count; i++) {
          children[i] = firstCentre + i;
        }
        toCentres.measure(query, children, 0, count, distances);
        node = branches.addAllButNearest(starts[node], distances, count);
      }
      from = ~starts[node];
      to = ends[node];
      return true;
    }
  }
}
