package org.tiepoint.index.internal.tree.ps;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.tree.split.SplitForest;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * {@code ps-forest}: product split trees (Babenko and Lempitsky, 2017). The method is reconstructed
 * from a copy of the paper that lacks its method section, so details may differ from the original.
 */
public enum PsFamily implements Family {
  INSTANCE;

  @Override
  public Index build(BuildRequest build) {
    return SplitForest.build(
        build,
        ProductAxes.fit(
            build.space(),
            SpecTable.DEPTH.intOf(build.spec()),
            SpecTable.SPLIT_TREES.intOf(build.spec()),
            build.random()));
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return SplitForest.read(
        in, space, spec, ProductAxes.read(in, space, SpecTable.DEPTH.intOf(spec)));
  }

  @Override
  public boolean suits(MetricSpace space) {
    return !space.isBinary() && space.dimensions() >= 16;
  }
}
