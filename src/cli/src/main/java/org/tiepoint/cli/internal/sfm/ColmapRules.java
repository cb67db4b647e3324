package org.tiepoint.cli.internal.sfm;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.match.MatchOptions;
import picocli.CommandLine.Option;

/** The options that decide which matches to keep, with COLMAP's defaults and meanings. */
final class ColmapRules {
  /** COLMAP's SIFT is this many bytes, scaled to a vector of length {@link #LENGTH}. */
  static final int WIDTH = 128;

  static final int LENGTH = 512;

  private static final float SIFT_RATIO = 0.8f;
  private static final float SIFT_RADIANS = 0.7f;
  private static final double ALIKED_COSINE = 0.85;

  @Option(
      names = {"--ratio", "--max-ratio"},
      paramLabel = "R",
      description =
          "Keep a match if its angle is under R times the second best. Default: 0.8, or no such"
              + " test for ALIKED.")
  private @Nullable Float ratio;

  @Option(
      names = "--max-distance",
      paramLabel = "RADIANS",
      description =
          "The largest angle between matched descriptors. Default: 0.7, or for ALIKED that of a"
              + " cosine of 0.85.")
  private @Nullable Float maxDistance;

  @Option(
      names = "--no-cross-check",
      description = "Do not require a match to pass in both directions.")
  private boolean oneWay;

  @Option(
      names = "--local-affine",
      description =
          "Also keep the nearest neighbours that agree with those around them on an affine map.")
  private boolean localAffine;

  boolean needKeypoints() {
    return localAffine;
  }

  MatchOptions options(FeatureType type) {
    WrongUsage.checkRatio("--ratio", ratio);
    if (maxDistance != null && !(maxDistance > 0)) {
      throw new WrongUsage("--max-distance must be above 0, but is " + maxDistance);
    }
    boolean sift = type == FeatureType.SIFT;
    boolean tested = sift || ratio != null;
    float usualCap = sift ? SIFT_RADIANS : (float) Math.acos(ALIKED_COSINE);
    MatchOptions options =
        (tested
                ? MatchOptions.ratio(requireNonNullElse(ratio, SIFT_RATIO))
                : MatchOptions.nearest())
            .maxDistance(requireNonNullElse(maxDistance, usualCap))
            .onAngles(sift ? LENGTH : 1);
    options = oneWay ? options : tested ? options.twoWayRatio() : options.mutual();
    return localAffine ? options.orLocallyAffine().oneToOne() : options;
  }
}
