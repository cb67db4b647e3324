package org.tiepoint.compat.internal;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;

/** OpenCV's codes and names for matchers and norms. */
public final class Norms {
  public static final int L2 = 4;

  private static final Map<Integer, Metric> BY_NORM =
      Map.of(
          2, Metric.L1, L2, Metric.L2, 5, Metric.SQUARED_L2, 6, Metric.HAMMING, 7, Metric.HAMMING2);

  /** The first six are in the order of {@code DescriptorMatcher}'s codes, which start at 1. */
  private static final List<String> NAMES =
      List.of(
          "FlannBased",
          "BruteForce",
          "BruteForce-L1",
          "BruteForce-Hamming",
          "BruteForce-HammingLUT",
          "BruteForce-SL2",
          "BruteForce-Hamming(2)");

  /** The norm of each name; 0 is the planner's choice. */
  private static final int[] NORM_OF_NAME = {0, L2, 2, 6, 6, 5, 7};

  private Norms() {}

  static @Nullable Metric metric(int norm) {
    return BY_NORM.get(norm);
  }

  /** The norm for a native matcher; L2 where OpenCV has none. */
  public static int of(IndexSpec spec) {
    for (Map.Entry<Integer, Metric> entry : BY_NORM.entrySet()) {
      if (entry.getValue() == spec.metricFor(Descriptors.Type.FLOAT)) {
        return entry.getKey();
      }
    }
    return L2;
  }

  public static String name(int matcherType) {
    if (matcherType < 1 || matcherType > 6) {
      throw new IllegalArgumentException(
          "the matcher type must be from 1 (FLANNBASED) to 6 (BRUTEFORCE_SL2), but is "
              + matcherType);
    }
    return NAMES.get(matcherType - 1);
  }

  public static IndexSpec spec(@Nullable String name) {
    if (name == null || !NAMES.contains(name)) {
      throw new IllegalArgumentException(
          "the matcher name must be one of "
              + NAMES
              + ", but is '"
              + name
              + "'; for an index spec use withIndex");
    }
    Metric metric = metric(NORM_OF_NAME[NAMES.indexOf(name)]);
    return metric == null ? IndexSpec.planned() : exact(metric);
  }

  static IndexSpec exactLike(IndexSpec spec) {
    return Internals.specLike(spec, "exact");
  }

  static IndexSpec exact(Metric metric) {
    return IndexSpec.exact().with(metric);
  }
}
