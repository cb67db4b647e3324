package org.tiepoint.verify.internal;

import static java.util.Objects.requireNonNull;
import static org.tiepoint.verify.internal.Thresholds.NEAR;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Match;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Geometry;

/** Asks an estimator for fits of a plane, and improves them on their own inliers. */
public final class Fitter {
  /** More points cost an estimator time, and make its fit no better. */
  static final int MOST_POINTS = 500;

  /** Fewer do for the many refits of a plane that has no rival. */
  private static final int POINTS_TO_SPREAD = 200;

  private static final int REFITS = 5;

  /** Refits end once they can gain no more than this. */
  private static final double GAIN = 1.01;

  /** A round of them that gains no more than this is the last. */
  private static final double GAIN_OF_A_ROUND = 1.05;

  /** In tolerances: a refit on the wide margin can spread, and one on the narrow can settle. */
  private static final float[] MARGINS = {NEAR, 2, 1.5f};

  private final Estimator estimator;
  private final Geometry geometry;
  final Judge judge;
  final float tolerance;
  final int minInliers;

  public Fitter(Estimator estimator, Geometry geometry, float tolerance, int minInliers) {
    this.estimator = estimator;
    this.geometry = geometry;
    this.tolerance = tolerance;
    this.judge = new Judge(geometry, tolerance, minInliers, Mapping.minimalSample(geometry));
    this.minInliers = judge.minInliers();
  }

  /**
   * @param sample distinct matches that the estimator starts from
   * @param matches all that may become inliers
   */
  @Nullable Fit fit(Correspondences sample, Correspondences matches) {
    if (sample.size() < minInliers) {
      return null;
    }
    Correspondences shown = sample.sampled(MOST_POINTS);
    Fit best = null;
    if (geometry != Geometry.SIMILARITY) {
      // Two points are found among far more wrong matches than four.
      best = estimate(Geometry.SIMILARITY, shown, matches);
      best =
          best == null
              ? null
              : better(
                  improved(best, Geometry.SIMILARITY, matches), improved(best, geometry, matches));
    }
    if (best == null || mayHaveRival(best, matches)) {
      Fit direct = estimate(geometry, shown, matches);
      best = direct == null ? best : better(best, improved(direct, geometry, matches));
    }
    return best;
  }

  private static boolean mayHaveRival(Fit fit, Correspondences matches) {
    return 2 * fit.inliers().size() < matches.size();
  }

  /** Takes in more matches, and fits again. */
  public Fit grown(Fit fit, List<Match> more) {
    Correspondences all = fit.inliers().plus(more);
    Fit grown = Fit.of(fit.mapping(), all, tolerance);
    return better(
        grown, estimate(fit.mapping().geometry(), grown.inliers().thinned(MOST_POINTS), all));
  }

  /** The best mirrored map, which estimators do not look for by themselves. */
  @Nullable Fit mirroredFit(Correspondences sample, Correspondences matches) {
    Correspondences shown = sample.sampled(MOST_POINTS);
    Fit best = null;
    for (Geometry kind : List.of(Geometry.SIMILARITY, geometry, geometry)) {
      float[] flipped = shown.from.clone();
      for (int at = 0; at < flipped.length; at += 2) {
        flipped[at] = -flipped[at];
      }
      Mapping found = propose(kind, flipped, shown);
      if (found == null) {
        break;
      }
      double[] matrix = Matrix3.product(found.matrix(), Matrix3.diagonal(-1, 1, 1));
      Fit fit = Fit.of(new Mapping(kind, matrix), matches, tolerance);
      best = best == null || fit.merit(tolerance) > best.merit(tolerance) ? fit : best;
      shown = sample.within(best.mapping(), NEAR * tolerance).thinned(MOST_POINTS);
      if (shown.size() < minInliers) {
        return null;
      }
    }
    return best;
  }

  /** Refits under this geometry for as long as that gains inliers. */
  private Fit improved(Fit start, Geometry kind, Correspondences matches) {
    Fit best = start;
    for (int round = 0; round < REFITS; round++) {
      int before = best.inliers().size(), fitted = 0;
      for (float margin : MARGINS) {
        Correspondences near = Fit.of(best.mapping(), matches, margin * tolerance).inliers();
        if (near.size() <= GAIN * best.inliers().size() && kind == best.mapping().geometry()) {
          break;
        }
        // Nearly the same matches would give the same fit again.
        if (Math.max(near.size(), fitted) > GAIN * Math.min(near.size(), fitted)) {
          fitted = near.size();
          int points = mayHaveRival(best, matches) ? MOST_POINTS : POINTS_TO_SPREAD;
          best = better(best, estimate(kind, near.thinned(points), matches));
        }
      }
      if (best.inliers().size() <= GAIN_OF_A_ROUND * before) {
        break;
      }
    }
    return best;
  }

  private Fit better(@Nullable Fit held, @Nullable Fit other) {
    if (held == null || other == null) {
      return requireNonNull(held == null ? other : held);
    }
    boolean plausible = judge.isPlausible(other);
    if (plausible != judge.isPlausible(held)) {
      Fit sound = plausible ? other : held;
      // A sound fit of too few inliers would hide why the matches fail.
      if (sound.inliers().size() >= minInliers) {
        return sound;
      }
    }
    return other.merit(tolerance) > held.merit(tolerance) ? other : held;
  }

  private @Nullable Fit estimate(Geometry kind, Correspondences sample, Correspondences matches) {
    Mapping mapping = propose(kind, sample.from.clone(), sample);
    return mapping == null ? null : Fit.of(mapping, matches, tolerance);
  }

  private @Nullable Mapping propose(Geometry kind, float[] from, Correspondences sample) {
    return sample.size() <= Mapping.minimalSample(kind)
        ? null
        : Mapping.proposed(kind, estimator.fit(kind, from, sample.to.clone(), tolerance));
  }
}
