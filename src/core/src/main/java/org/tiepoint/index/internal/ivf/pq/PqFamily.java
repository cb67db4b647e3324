package org.tiepoint.index.internal.ivf.pq;

import java.util.ArrayList;
import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.ivf.IvfFamily;
import org.tiepoint.index.internal.ivf.IvfIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** {@code ivf-pq}: the inverted file of {@code ivf}, with product-quantised cells. */
public enum PqFamily implements Family {
  INSTANCE;

  /** Each code byte stands for this many pairs of coordinates. */
  static final Param PAIRS = Param.whole("pairs", 1, 1, 8);

  @Override
  public List<Param> params() {
    List<Param> params = new ArrayList<>(IvfFamily.INSTANCE.params());
    params.add(PAIRS);
    return params;
  }

  @Override
  public Param effort() {
    return IvfFamily.REACH;
  }

  @Override
  public Index build(Build build) {
    if (build.space().isBinary()) {
      throw new IllegalArgumentException(
          "ivf-pq quantises coordinates and cannot search by "
              + build.space().metric()
              + "; use ivf for bits, or metric=l2 for byte SIFT");
    }
    return IvfIndex.build(build, PqCells::encode);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return IvfIndex.read(
        in, space, spec, (members, stride) -> PqCells.read(in, members, stride, PAIRS.intOf(spec)));
  }

  @Override
  public List<Param> tunable(MetricSpace space) {
    return IvfFamily.INSTANCE.tunable(space);
  }

  @Override
  public boolean suits(MetricSpace space) {
    return space.isEuclidean() && !space.isBinary() && space.dimensions() >= 16;
  }
}
