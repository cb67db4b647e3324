package org.tiepoint.index.internal;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** A kind of index: its settings, its search space for the tuner, and how to build and load it. */
public interface Family {
  List<Param> params();

  /** The setting that trades time for recall with no rebuild, or null for exact search. */
  @Nullable Param effort();

  Index build(BuildRequest build);

  Index read(Input in, MetricSpace space, IndexSpec spec);

  /** The settings that the tuner varies on such data. */
  default List<Param> tunable(MetricSpace space) {
    return params().stream().filter(param -> !param.grid().isEmpty()).collect(Collectors.toList());
  }

  /** Whether the tuner should try this family on such data. */
  default boolean suits(MetricSpace space) {
    return true;
  }
}
