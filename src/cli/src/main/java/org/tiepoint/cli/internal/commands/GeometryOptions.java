package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.OpenCvEstimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verifier;
import picocli.CommandLine.Option;

/** The options that say what verifies a match. */
final class GeometryOptions {
  @Option(
      names = "--model",
      paramLabel = "M",
      description = "What to fit: ${COMPLETION-CANDIDATES}. Default: homography.")
  @Nullable FitModel model;

  @Option(
      names = "--tolerance",
      paramLabel = "PIXELS",
      description =
          "How far an inlier may be off. Default: 3; less for tiny images and for epipolar lines,"
              + " more for large images.")
  @Nullable Float tolerance;

  @Option(
      names = "--min-inliers",
      paramLabel = "N",
      description = "The fewest inliers, at distinct spots, that can pass. Default: 8.")
  @Nullable Integer minInliers;

  FitModel model() {
    return requireNonNullElse(model, FitModel.HOMOGRAPHY);
  }

  Geometry geometry() {
    return model().geometry;
  }

  boolean anyGiven() {
    return model != null || tolerance != null || minInliers != null;
  }

  /** For the commands that know no cameras. */
  void check() {
    if (model == FitModel.ESSENTIAL) {
      throw new WrongUsage(
          "--model essential needs the cameras of two images, so only match takes it");
    }
    checkLimits();
  }

  void checkLimits() {
    if (tolerance != null && !(tolerance > 0 && Float.isFinite(tolerance))) {
      throw new WrongUsage("--tolerance must be a number above 0, but is " + tolerance);
    } else if (minInliers != null && minInliers < 1) {
      throw new WrongUsage("--min-inliers must be at least 1, but is " + minInliers);
    }
  }

  /**
   * @param shrink pixels of the original in one that the detector saw
   */
  Verifier verifier(Matcher matcher, double shrink) {
    Natives.load();
    Verifier verifier = Verifier.of(matcher, new OpenCvEstimator()).shrunkBy((float) shrink);
    verifier = tolerance == null ? verifier : verifier.tolerance(tolerance);
    return minInliers == null ? verifier : verifier.minInliers(minInliers);
  }
}
