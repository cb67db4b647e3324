package org.tiepoint.index.internal.lsh;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** {@code lsh}: builds and reads its hash tables. */
public enum LshFamily implements Family {
  INSTANCE;

  @Override
  public Index build(BuildRequest build) {
    return LshIndex.build(build);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return LshIndex.read(in, space, spec);
  }
}
