package org.tiepoint.index.internal.hnsw;

import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** The settings of {@code hnsw}, and how to build and read its graph. */
public enum HnswFamily implements Family {
  INSTANCE;

  static final Param M = Param.whole("m", 16, 2, 128).tunedOver(12);
  static final Param EF_CONSTRUCTION = Param.whole("ef_construction", 128, 4, 4096).tunedOver(64);
  static final Param EF = Param.effort("ef", 64, Integer.MAX_VALUE);

  @Override
  public List<Param> params() {
    return List.of(M, EF_CONSTRUCTION, EF);
  }

  @Override
  public Param effort() {
    return EF;
  }

  @Override
  public Index build(BuildRequest build) {
    return HnswIndex.grown(
        new Graph(0, M.intOf(build.spec())), build.space(), build.spec(), build.workers());
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return new HnswIndex(space, spec, Graph.read(in, space.rows().rows(), M.intOf(spec)));
  }
}
