package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Fitter.MOST_POINTS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Match;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Geometry;

/** Fits a fundamental matrix or, where the cameras are known, an essential one and its motion. */
public final class EpipolarFitter {
  /** A fit, with its motion if the cameras are known. */
  record Candidate(Fit fit, @Nullable Motion motion, double merit) {}

  private static final int MOST_REFINED = 2000;

  /** In tolerances: first wide, so that the fit can spread, then narrow, to shed wrong matches. */
  private static final float[] REACHES = {2, 1.3f};

  private final Estimator estimator;
  final @Nullable Cameras cameras;
  final Tolerance tolerance;
  final Judge judge;

  public EpipolarFitter(
      Estimator estimator, @Nullable Cameras cameras, Tolerance tolerance, int minInliers) {
    this.estimator = estimator;
    this.cameras = cameras;
    this.tolerance = tolerance;
    this.judge =
        new Judge(
            Geometry.FUNDAMENTAL,
            tolerance.line(),
            minInliers,
            EpipolarRefiner.parameters(cameras != null));
  }

  /**
   * @param sample what the estimator starts from
   * @param matches all that may become inliers
   */
  Optional<Candidate> fit(Correspondences sample, Correspondences matches) {
    return Optional.ofNullable(propose(sample.distinct(tolerance.point())))
        .map(mapping -> refined(mapping, matches));
  }

  private @Nullable Mapping propose(Correspondences sample) {
    if (sample.size()
        < Math.max(judge.minInliers(), Mapping.minimalSample(Geometry.FUNDAMENTAL) + 1)) {
      return null;
    }
    Correspondences shown = sample.sampled(MOST_POINTS);
    float[] from = shown.from.clone();
    float[] to = shown.to.clone();
    if (cameras == null) {
      return Mapping.proposed(
          Geometry.FUNDAMENTAL, estimator.fit(Geometry.FUNDAMENTAL, from, to, tolerance.line()));
    }
    Mapping intoFirstCamera = cameras.onPixels(Matrix3.diagonal(1, 1, 1)).inverse();
    for (int i = 0; i < shown.size(); i++) {
      intoFirstCamera.map(to[2 * i], to[2 * i + 1], to, i);
    }
    Mapping essential =
        Mapping.proposed(
            Geometry.FUNDAMENTAL,
            estimator.fitEssential(cameras.first(), from, to, tolerance.line()));
    return essential == null ? null : cameras.fundamental(essential.matrix());
  }

  /** The two fits that a plane allows, if the cameras are known. */
  List<Candidate> ofPlane(Mapping homography, Correspondences matches) {
    List<Candidate> both = new ArrayList<>();
    if (cameras != null) {
      for (double[] essential : Motion.essentialsOfPlane(cameras.onRays(homography))) {
        both.add(refined(cameras.fundamental(essential), matches));
      }
    }
    return both;
  }

  /** Refines a fit on the matches near it, and then on its inliers. */
  private Candidate refined(Mapping start, Correspondences matches) {
    Cameras basis = cameras != null ? cameras : Cameras.guessed(matches.first, matches.second);
    Mapping mapping = start;
    for (float tolerances : REACHES) {
      float reach = tolerances * tolerance.line();
      Correspondences near = scored(mapping, matches, 2 * reach).fit.inliers();
      mapping =
          new EpipolarRefiner(
                  basis,
                  cameras != null,
                  near.distinct(tolerance.line()).thinned(MOST_REFINED),
                  reach)
              .refined(mapping);
    }
    return scored(mapping, matches, tolerance.line());
  }

  /** Takes in more matches, and fits again. */
  public Outcome grown(Outcome outcome, Fit fit, List<Match> more) {
    Candidate grown = refined(fit.mapping(), fit.inliers().plus(more));
    return outcome.with(grown.fit, grown.motion);
  }

  /** With known cameras, a match behind them is no inlier. */
  Candidate scored(Mapping mapping, Correspondences matches, float pixels) {
    Correspondences near = matches.within(mapping, pixels);
    Correspondences seen = near;
    Motion best = null;
    if (cameras != null) {
      for (Motion motion : Motion.ofEssential(cameras.essential(mapping))) {
        Correspondences inFront = motion.inFront(cameras, near, tolerance.point());
        if (best == null || inFront.size() > seen.size()) {
          best = motion;
          seen = inFront;
        }
      }
    }
    Correspondences inliers = seen.oneToOne();
    double merit = new Fit(mapping, inliers.distinct(pixels)).merit(pixels);
    return new Candidate(new Fit(mapping, inliers), best, merit);
  }
}
