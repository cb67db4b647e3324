package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.OpenCvEstimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verifier;
import picocli.CommandLine.Option;

/** The options that say what verifies a match. */
final class GeometryOptions {
  private static final double TOLERANCE_AS_DETECTED = 3;

  @Option(
      names = "--model",
      paramLabel = "M",
      description = "What to fit: ${COMPLETION-CANDIDATES}. Default: homography.")
  @Nullable Geometry model;

  @Option(
      names = "--tolerance",
      paramLabel = "PIXELS",
      description =
          "How far an inlier may be off. Default: 3; less for tiny images, more for large.")
  @Nullable Float tolerance;

  @Option(
      names = "--min-inliers",
      paramLabel = "N",
      description = "The fewest inliers, at distinct spots, that can pass. Default: 8.")
  @Nullable Integer minInliers;

  Geometry geometry() {
    return requireNonNullElse(model, Geometry.HOMOGRAPHY);
  }

  boolean anyGiven() {
    return model != null || tolerance != null || minInliers != null;
  }

  void check() {
    if (tolerance != null && !(tolerance > 0 && Float.isFinite(tolerance))) {
      throw new IllegalArgumentException(
          "--tolerance must be a number above 0, but is " + tolerance);
    } else if (minInliers != null && minInliers < 1) {
      throw new IllegalArgumentException("--min-inliers must be at least 1, but is " + minInliers);
    }
  }

  /**
   * @param shrink pixels of the original in one that the detector saw
   */
  Verifier verifier(Matcher matcher, double shrink) {
    Natives.load();
    Verifier verifier = Verifier.of(matcher, new OpenCvEstimator());
    if (tolerance != null || shrink > 1) {
      verifier =
          verifier.tolerance(
              requireNonNullElse(tolerance, (float) (TOLERANCE_AS_DETECTED * shrink)));
    }
    return minInliers == null ? verifier : verifier.minInliers(minInliers);
  }
}
