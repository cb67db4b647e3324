package org.tiepoint.index.internal.lsh;

import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** The settings of {@code lsh}, and how to build and read its tables. */
public enum LshFamily implements Family {
  INSTANCE;

  static final Param TABLES = Param.whole("tables", 12, 1, 256).tunedOver(12, 24);
  static final Param BITS = Param.whole("bits", 0, 1, 32);

  /** Buckets looked at in each table. */
  static final Param PROBES = Param.effort("probes", 16, 65_536);

  @Override
  public List<Param> params() {
    return List.of(TABLES, BITS, PROBES);
  }

  @Override
  public Param effort() {
    return PROBES;
  }

  @Override
  public Index build(BuildRequest build) {
    return LshIndex.build(build);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return LshIndex.read(in, space, spec);
  }
}
