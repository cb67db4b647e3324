package org.tiepoint.verify.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verdict;

/** Asks an estimator for fits, improves them on their own inliers, and has the best one judged. */
public final class Fitter {
  /** More points cost an estimator time, and make its fit no better. */
  private static final int MOST_POINTS = 500;

  private static final int REFITS = 3;

  /** A refit also sees the matches within this many times the tolerance, so that it can spread. */
  static final int NEAR = 3;

  private final Estimator estimator;
  private final Geometry geometry;
  private final Judge judge;
  final float tolerance;
  final int minInliers;

  public Fitter(Estimator estimator, Geometry geometry, float tolerance, int minInliers) {
    this.estimator = estimator;
    this.geometry = geometry;
    this.tolerance = tolerance;
    this.minInliers = Math.max(minInliers, Mapping.minimalSample(geometry) + 1);
    this.judge = new Judge(geometry, tolerance, this.minInliers);
  }

  public Outcome verify(Correspondences matches) {
    Correspondences distinct = matches.distinct(tolerance);
    return verify(distinct, matches, distinct);
  }

  /**
   * @param sample what the estimator starts from
   * @param matches all that may become inliers
   * @param candidates the distinct ones of those, by which chance is judged
   */
  Outcome verify(Correspondences sample, Correspondences matches, Correspondences candidates) {
    if (sample.size() < minInliers) {
      return Outcome.refused(
          Verdict.TOO_FEW_MATCHES,
          "there are only "
              + sample.size()
              + " distinct matches, and "
              + minInliers
              + " are needed");
    }
    // Half are the best by distance, which are most often right; half stand for all the rest.
    int size = sample.size();
    int half = MOST_POINTS / 2;
    Correspondences shown =
        sample.where(i -> i < half || (long) (i - half) * half % (size - half) < half);
    Fit best = null;
    if (geometry == Geometry.AFFINE || geometry == Geometry.HOMOGRAPHY) {
      // Two points are found among far more wrong matches than four.
      best = estimate(Geometry.SIMILARITY, shown, matches);
      best =
          best == null
              ? null
              : better(
                  improved(best, Geometry.SIMILARITY, matches), improved(best, geometry, matches));
    }
    if (best == null || 2 * best.inliers().size() < matches.size()) {
      Fit direct = estimate(geometry, shown, matches);
      best = direct == null ? best : better(best, improved(direct, geometry, matches));
    }
    return best == null
        ? Outcome.refused(
            Verdict.TOO_FEW_INLIERS, "no transform fits the " + size + " distinct matches")
        : judge.judge(best, candidates);
  }

  /**
   * Matches again where the fit says to look, no farther in descriptor than its inliers are. Such
   * matches agree by construction, so they are no evidence, and the verdict must come first.
   */
  public Fit guided(Fit fit, Features first, Features second, Matcher matcher, float ratio) {
    Correspondences inliers = fit.inliers();
    Mapping mapping = fit.mapping();
    MatchOptions options =
        mapping.isEpipolar() ? MatchOptions.ratio(ratio) : MatchOptions.nearest();
    Correspondences all =
        inliers.plus(
            matcher.match(
                first,
                second,
                options
                    .guidedBy(mapping.guide(tolerance))
                    .maxDistance(inliers.match(inliers.size() - 1).distance())));
    Fit grown = Fit.of(mapping, all, tolerance);
    return better(grown, estimate(mapping.geometry(), grown.inliers().thinned(MOST_POINTS), all));
  }

  /** Refits under this geometry for as long as that gains inliers. */
  private Fit improved(Fit start, Geometry kind, Correspondences matches) {
    Fit best = start;
    for (int round = 0; round < REFITS; round++) {
      Correspondences near = Fit.of(best.mapping(), matches, NEAR * tolerance).inliers();
      int before = best.inliers().size();
      if (near.size() == before && kind == best.mapping().geometry()) {
        break;
      }
      best = better(best, estimate(kind, near.thinned(MOST_POINTS), matches));
      if (best.inliers().size() <= 1.02 * before) {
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
    if (sample.size() <= Mapping.minimalSample(kind)) {
      return null;
    }
    double[] matrix = estimator.fit(kind, sample.from.clone(), sample.to.clone(), tolerance);
    if (matrix != null && matrix.length != 9) {
      throw new IllegalArgumentException(
          "an estimator must return the 9 values of a 3 x 3 matrix, but gave " + matrix.length);
    }
    return matrix == null || !Arrays.stream(matrix).allMatch(Double::isFinite)
        ? null
        : Fit.of(new Mapping(kind, matrix), matches, tolerance);
  }
}
