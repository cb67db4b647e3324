package org.tiepoint.index.internal.tree.cluster;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * The priority search k-means tree and the hierarchical clustering forest (Muja and Lowe, 2014).
 * The forest is several such trees whose centres stay the rows that were drawn as seeds.
 */
public enum ClusterFamily implements Family {
  KMEANS_TREE,
  HC_FOREST;

  private int trees(IndexSpec spec) {
    return this == HC_FOREST ? SpecTable.CLUSTER_TREES.intOf(spec) : 1;
  }

  @Override
  public Index build(BuildRequest build) {
    IndexSpec spec = build.spec();
    Splitter splitter =
        new Splitter(
            build.space(),
            SpecTable.BRANCHING.intOf(spec),
            SpecTable.CLUSTER_LEAF.intOf(spec),
            this == HC_FOREST ? 0 : SpecTable.CLUSTER_ITERATIONS.intOf(spec),
            FirstCentroids.values()[SpecTable.SEEDING.intOf(spec)]);
    return ClusterForest.build(build, trees(spec), splitter);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return ClusterForest.read(in, space, spec, trees(spec));
  }
}
