package org.tiepoint.cli.internal.sfm;

import org.tiepoint.match.MatchOptions;
import picocli.CommandLine.Option;

/** The options that decide which matches to keep, with COLMAP's defaults and meanings. */
final class ColmapRules {
  /** COLMAP's descriptors are this many bytes, scaled to a vector of length {@link #LENGTH}. */
  static final int WIDTH = 128;

  static final int LENGTH = 512;

  @Option(
      names = {"--ratio", "--max-ratio"},
      paramLabel = "R",
      description = "Keep a match if its angle is under R times the second best. Default: 0.8.")
  private float ratio = 0.8f;

  @Option(
      names = "--max-distance",
      paramLabel = "RADIANS",
      description = "The largest angle between matched descriptors. Default: 0.7.")
  private float maxDistance = 0.7f;

  @Option(
      names = "--no-cross-check",
      description = "Do not require a match to pass in both directions.")
  private boolean oneWay;

  MatchOptions options() {
    if (!(ratio > 0 && ratio <= 1)) {
      throw new IllegalArgumentException("--ratio must be above 0 and at most 1, but is " + ratio);
    } else if (!(maxDistance > 0)) {
      throw new IllegalArgumentException("--max-distance must be above 0, but is " + maxDistance);
    }
    MatchOptions options = MatchOptions.ratio(ratio).maxDistance(maxDistance).onAngles(LENGTH);
    return oneWay ? options : options.twoWayRatio();
  }
}
