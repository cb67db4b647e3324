package org.tiepoint.index.internal.tree.kd;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.tree.split.SplitForest;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** {@code kd-forest}: randomised k-d trees (Silpa-Anan and Hartley, 2008; Muja and Lowe, 2014). */
public enum KdFamily implements Family {
  INSTANCE;

  @Override
  public Index build(BuildRequest build) {
    MetricSpace space = build.space();
    return SplitForest.build(
        build,
        SpecTable.ROTATE.intOf(build.spec()) == 1
            ? KdAxes.principal(space, build.random())
            : KdAxes.own(space));
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return SplitForest.read(in, space, spec, KdAxes.read(in, space));
  }

  @Override
  public boolean varies(Param param, MetricSpace space) {
    return !param.equals(SpecTable.ROTATE) || space.dimensions() <= 512;
  }

  @Override
  public boolean suits(MetricSpace space) {
    return !space.isBinary();
  }
}
