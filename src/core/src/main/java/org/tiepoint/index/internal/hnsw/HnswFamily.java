package org.tiepoint.index.internal.hnsw;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** {@code hnsw}: builds and reads its graph. */
public enum HnswFamily implements Family {
  INSTANCE;

  @Override
  public Index build(BuildRequest build) {
    return HnswIndex.grown(
        new Graph(0, SpecTable.LINKS.intOf(build.spec())),
        build.space(),
        build.spec(),
        build.workers());
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return new HnswIndex(
        space, spec, Graph.read(in, space.rows().rows(), SpecTable.LINKS.intOf(spec)));
  }
}
