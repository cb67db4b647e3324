package org.tiepoint.index;

/** The settings of {@link IndexSpec#auto}. Each method returns a changed copy. */
public final class AutoSpec extends IndexSpec {
  AutoSpec(IndexSpec settings) {
    super(settings);
  }

  /** The share of queries whose true nearest neighbour must be found. */
  public AutoSpec precision(double precision) {
    return new AutoSpec(with("precision", precision));
  }

  /** Instead of a precision: the share of exact search's ratio-test matches to find. */
  public AutoSpec recall(double recall) {
    return new AutoSpec(with("recall", recall));
  }

  /** The ratio test's threshold, for a recall. */
  public AutoSpec ratio(double ratio) {
    return new AutoSpec(with("ratio", ratio));
  }

  /** What a second of building costs, against a second of searching. */
  public AutoSpec buildWeight(double buildWeight) {
    return new AutoSpec(with("build_weight", buildWeight));
  }

  /** What an index as large as the descriptors costs, against the best time. */
  public AutoSpec memoryWeight(double memoryWeight) {
    return new AutoSpec(with("memory_weight", memoryWeight));
  }

  /** The share of rows on which indexes are compared. */
  public AutoSpec sampleFraction(double sampleFraction) {
    return new AutoSpec(with("sample_fraction", sampleFraction));
  }

  /** The time budget for tuning. */
  public AutoSpec seconds(double seconds) {
    return new AutoSpec(with("seconds", seconds));
  }
}
