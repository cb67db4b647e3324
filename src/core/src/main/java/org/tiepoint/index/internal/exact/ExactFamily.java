package org.tiepoint.index.internal.exact;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** The family of {@code exact}, which compares every query with every row. */
public enum ExactFamily implements Family {
  INSTANCE;

  @Override
  public Index build(BuildRequest build) {
    return new ExactIndex(build.space(), build.spec());
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return new ExactIndex(space, spec);
  }
}
