package org.tiepoint.index.internal.plan;

import java.util.List;
import org.tiepoint.index.internal.Param;

/** The settings of {@code auto}. docs/tuning.md explains them. */
public final class AutoParams {
  public static final Param PRECISION = Param.real("precision", 0.9, 0.01, 1);
  public static final Param RECALL = Param.real("recall", 0, 0.01, 1);
  public static final Param RATIO = Param.real("ratio", 0.8, 0.01, 1);
  public static final Param BUILD_WEIGHT = Param.real("build_weight", 0.01, 0, 1e9);
  public static final Param MEMORY_WEIGHT = Param.real("memory_weight", 0, 0, 1e9);
  public static final Param SAMPLE_FRACTION = Param.real("sample_fraction", 0.1, 1e-6, 1);
  public static final Param SECONDS = Param.real("seconds", 0, 0.001, 1e6);

  static final List<Param> ALL =
      List.of(PRECISION, RECALL, RATIO, BUILD_WEIGHT, MEMORY_WEIGHT, SAMPLE_FRACTION, SECONDS);

  private AutoParams() {}
}
