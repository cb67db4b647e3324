package org.tiepoint.index.internal.tree.cluster;

import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * The priority search k-means tree and the hierarchical clustering forest (Muja and Lowe, 2014).
 * The forest is several such trees whose centres stay the rows that were drawn as seeds.
 */
public enum ClusterFamily implements Family {
  KMEANS_TREE,
  HC_FOREST;

  private static final Param TREES = Param.whole("trees", 4, 1, 64).tunedOver(4, 2, 8);
  private static final Param BRANCHING = Param.whole("branching", 32, 2, 4096).tunedOver(32, 16);
  private static final Param ITERATIONS = Param.whole("iterations", 5, 0, 1000).tunedOver(5, 1);
  private static final Param LEAF = Param.whole("leaf", 64, 1, 65_536).tunedOver(64);
  private static final Param SEEDING = Param.choice("seeding", "random", "gonzales", "kmeans++");
  private static final Param CHECKS = Param.effort("checks", 256, Integer.MAX_VALUE);

  @Override
  public List<Param> params() {
    return this == HC_FOREST
        ? List.of(TREES, CHECKS, BRANCHING, LEAF, SEEDING)
        : List.of(BRANCHING, ITERATIONS, CHECKS, LEAF, SEEDING);
  }

  @Override
  public Param effort() {
    return CHECKS;
  }

  private int trees(IndexSpec spec) {
    return this == HC_FOREST ? TREES.intOf(spec) : 1;
  }

  @Override
  public Index build(BuildRequest build) {
    IndexSpec spec = build.spec();
    Splitter splitter =
        new Splitter(
            build.space(),
            BRANCHING.intOf(spec),
            LEAF.intOf(spec),
            this == HC_FOREST ? 0 : ITERATIONS.intOf(spec),
            FirstCentroids.values()[SEEDING.intOf(spec)]);
    return ClusterForest.build(build, trees(spec), splitter);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return ClusterForest.read(in, space, spec, trees(spec));
  }
}
