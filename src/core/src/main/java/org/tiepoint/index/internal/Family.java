package org.tiepoint.index.internal;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** A kind of index: how to build and load it, and where the tuner should try it. */
public interface Family {
  Index build(BuildRequest build);

  Index read(Input in, MetricSpace space, IndexSpec spec);

  /** Whether the tuner should vary this setting on such data. */
  default boolean varies(Param param, MetricSpace space) {
    return true;
  }

  /** Whether the tuner should try this family on such data. */
  default boolean suits(MetricSpace space) {
    return true;
  }
}
