package org.tiepoint.index.internal.signs;

import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** {@code ivf-signs}. */
public enum IvfSignsFamily implements Family {
  INSTANCE;

  /** Multiplies the gap within which cells are visited. */
  static final Param REACH = Param.real("reach", 1, 0.01, 10_000);

  static final Param CELLS = Param.whole("cells", 0, 1, 16_384);

  @Override
  public List<Param> params() {
    return List.of(REACH, CELLS);
  }

  @Override
  public Param effort() {
    return REACH;
  }

  @Override
  public Index build(Build build) {
    return IvfSignsIndex.build(build);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return IvfSignsIndex.read(in, space, spec);
  }

  @Override
  public boolean suits(MetricSpace space) {
    return space.isEuclidean();
  }
}
