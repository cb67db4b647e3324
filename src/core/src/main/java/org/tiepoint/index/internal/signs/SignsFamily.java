package org.tiepoint.index.internal.signs;

import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** {@code signs}. */
public enum SignsFamily implements Family {
  INSTANCE;

  /** Multiplies the squared distance within which rows are sought. */
  static final Param MARGIN = Param.real("margin", 1, 0.01, 1000);

  @Override
  public List<Param> params() {
    return List.of(MARGIN);
  }

  @Override
  public Param effort() {
    return MARGIN;
  }

  @Override
  public Index build(Build build) {
    return SignsIndex.build(build);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return SignsIndex.read(in, space, spec);
  }

  @Override
  public boolean suits(MetricSpace space) {
    return space.isEuclidean();
  }
}
