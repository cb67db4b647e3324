package org.tiepoint.index.internal.tree.split;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.MinHeap;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.tree.forest.Forest;
import org.tiepoint.index.internal.tree.forest.Traversal;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;

/**
 * Trees of hyperplane splits, searched best bin first with one priority queue over all of them
 * (Muja and Lowe, 2014). The k-d forest and the product split forest differ only in their {@link
 * Axes}.
 */
public final class SplitForest implements Index {

  /** In more dimensions than this, boxes rule out too little for an exact traversal to pay. */
  public static final int FEW_DIMENSIONS = 8;

  private final MetricSpace space;
  private final IndexSpec spec;
  private final Axes axes;
  private final SplitTree[] trees;
  private final Forest forest;

  private SplitForest(MetricSpace space, IndexSpec spec, Axes axes, SplitTree[] trees) {
    this.space = space;
    this.spec = spec;
    this.axes = axes;
    this.trees = trees;
    int[][] lists = Arrays.stream(trees).map(SplitTree::rows).toArray(int[][]::new);
    this.forest = new Forest(space, trees.length, lists, prunesWell());
  }

  public static Index build(BuildRequest build, Axes axes) {
    SplitTree[] trees = new SplitTree[SpecTable.SPLIT_TREES.intOf(build.spec())];
    long[] seeds = build.random().longs(trees.length).toArray();
    build
        .workers()
        .each(
            trees.length,
            tree ->
                trees[tree] =
                    new SplitTreeBuilder(
                            build.space(),
                            axes,
                            SpecTable.SPLIT_LEAF.intOf(build.spec()),
                            new SplittableRandom(seeds[tree]))
                        .build());
    return new SplitForest(build.space(), build.spec(), axes, trees);
  }

  public static Index read(Input in, MetricSpace space, IndexSpec spec, Axes axes) {
    SplitTree[] trees = new SplitTree[SpecTable.SPLIT_TREES.intOf(spec)];
    Arrays.setAll(trees, tree -> SplitTree.read(in, space, axes.size()));
    return new SplitForest(space, spec, axes, trees);
  }

  @Override
  public void write(Output out) {
    axes.write(out);
    for (SplitTree tree : trees) {
      tree.write(out);
    }
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  /** Whether a traversal with no limit on checks beats a scan. */
  private boolean prunesWell() {
    return axes.isAligned() && space.isEuclidean() && space.dimensions() <= FEW_DIMENSIONS;
  }

  @Override
  public boolean losesToScan(double checks) {
    return forest.losesToScan(checks);
  }

  @Override
  public void search(Batch batch, double checks) {
    int[] queries = batch.queries().usable();
    if (axes.isAligned() && queries.length > 1) {
      sortByLeaf(queries, batch.queries());
    }
    forest.search(batch, queries, (int) checks, () -> new BestBinFirst(batch));
  }

  /** Queries that follow their neighbours find most of their nodes and rows in cache. */
  private void sortByLeaf(int[] ids, MetricSpace queries) {
    int[] nodes = trees[0].nodes();
    long[] leaves = new long[ids.length];
    for (int i = 0; i < ids.length; i++) {
      int at = 0;
      while (nodes[at + SplitTree.FIRST] != SplitTree.LEAF) {
        float position = queries.coordinate(ids[i], nodes[at + SplitTree.FIRST]);
        float threshold = Float.intBitsToFloat(nodes[at + SplitTree.THRESHOLD]);
        at = position < threshold ? at + SplitTree.NODE : nodes[at + SplitTree.RIGHT];
      }
      leaves[i] = (long) at << 32 | ids[i];
    }
    Arrays.sort(leaves);
    Arrays.setAll(ids, i -> (int) leaves[i]);
  }

  private final class BestBinFirst extends Traversal {
    private final Batch batch;
    private final float[] scratch = new float[space.dimensions()];
    private final float[] point = new float[axes.size()];

    /** Unexplored branches, each as its distance and {@code node * trees + tree}. */
    private final MinHeap branches = new MinHeap();

    private int query;

    BestBinFirst(Batch batch) {
      this.batch = batch;
    }

    @Override
    protected void start(int nextQuery) {
      query = nextQuery;
      axes.project(batch.queries(), query, scratch, point, 0);
      branches.clear();
      for (int tree = 0; tree < trees.length; tree++) {
        branches.push(Ranked.pack(0, tree));
      }
    }

    @Override
    protected boolean next() {
      if (branches.isEmpty()) {
        return false;
      }
      long branch = branches.pop();
      // The factor leaves room for rounding in the two ways of summing a distance.
      if (forest.prunes()
          && Ranked.value(branch) * 0.999f > batch.collector().bound(query) + Float.MIN_NORMAL) {
        return false;
      }
      descend(Ranked.id(branch), Ranked.value(branch));
      return true;
    }

    private void descend(int branch, float boxDistance) {
      int tree = branch % trees.length;
      int[] nodes = trees[tree].nodes();
      int at = branch / trees.length * SplitTree.NODE;
      while (nodes[at + SplitTree.FIRST] != SplitTree.LEAF) {
        float position = point[nodes[at + SplitTree.FIRST]] + point[nodes[at + SplitTree.SECOND]];
        float toSplit = position - Float.intBitsToFloat(nodes[at + SplitTree.THRESHOLD]);
        float below = Float.intBitsToFloat(nodes[at + SplitTree.LOW]) - position;
        float above = position - Float.intBitsToFloat(nodes[at + SplitTree.HIGH]);
        float toBox = below > 0 ? below : above > 0 ? above : 0;
        int left = at + SplitTree.NODE;
        int right = nodes[at + SplitTree.RIGHT];
        at = toSplit < 0 ? left : right;
        int far = (left + right - at) / SplitTree.NODE;
        branches.push(
            Ranked.pack(
                Math.abs(boxDistance + (toSplit * toSplit - toBox * toBox)),
                far * trees.length + tree));
      }
      list = tree;
      from = nodes[at + SplitTree.LEAF_FROM];
      to = nodes[at + SplitTree.LEAF_TO];
    }
  }
}
