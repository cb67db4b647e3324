package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Thresholds.FEW_INLIERS;
import static org.tiepoint.verify.internal.Thresholds.INLIERS_PER_PARAMETER;
import static org.tiepoint.verify.internal.Thresholds.MAX_AREA_RANGE;
import static org.tiepoint.verify.internal.Thresholds.MAX_FALSE_ALARMS;
import static org.tiepoint.verify.internal.Thresholds.MAX_TILT;
import static org.tiepoint.verify.internal.Thresholds.MIN_TURNED_ALIKE;
import static org.tiepoint.verify.internal.Thresholds.TURN_DEGREES;

import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verdict;

/**
 * Says whether the inliers of a fit are evidence enough.
 *
 * @param free so many matches fit the geometry that was asked for, whatever they are
 */
record Judge(Geometry asked, float tolerance, int minInliers, int free) {
  private static final int CROSSED_PAIRS = 10_000;

  /** Crossed pairs seldom agree, so they are counted within this many times the tolerance. */
  private static final int WIDER = 3;

  Judge {
    minInliers = Math.max(minInliers, free + 1);
  }

  /** Why these distinct matches gave no fit. */
  Outcome noFit(Correspondences distinct) {
    int size = distinct.size();
    return size < minInliers
        ? Outcome.refused(
            Verdict.TOO_FEW_MATCHES,
            "there are only " + size + " distinct matches, and " + minInliers + " are needed")
        : Outcome.refused(
            Verdict.TOO_FEW_INLIERS, "no transform fits the " + size + " distinct matches");
  }

  /**
   * @param candidates the matches among which the fit was sought
   */
  Outcome judge(Fit fit, Correspondences candidates) {
    Correspondences evidence = fit.inliers().distinct(tolerance);
    int count = evidence.size();
    String share = count + " of " + candidates.size() + " distinct matches";
    if (count < minInliers) {
      return Outcome.refused(
          Verdict.TOO_FEW_INLIERS, "only " + share + " agree, and " + minInliers + " are needed");
    } else if (asked != Geometry.SIMILARITY && isThinnerThan(evidence, tolerance / 3)) {
      return Outcome.refused(Verdict.DEGENERATE, "the " + share + " that agree lie on one line");
    } else if (!isPlausible(fit)) {
      return Outcome.refused(
          Verdict.DEGENERATE, "the best fit mirrors, folds or flattens the image");
    } else if (mayBeChance(
        fit.mapping(),
        count,
        Math.min(free, Mapping.minimalSample(fit.mapping().geometry())),
        candidates)) {
      return Outcome.refused(Verdict.CHANCE, share + " agree, as they may by chance");
    } else if (asked == Geometry.FUNDAMENTAL
        && count < Math.min(INLIERS_PER_PARAMETER * free, candidates.size() / 2)) {
      return Outcome.refused(Verdict.CHANCE, share + " agree, too few to fix the epipolar lines");
    } else if (count < FEW_INLIERS
        && turnedAlike(evidence) < Math.max(minInliers - 2, count * MIN_TURNED_ALIKE)) {
      return Outcome.refused(
          Verdict.CHANCE, share + " agree in position, but their keypoints turn different ways");
    }
    return Outcome.verified(fit, 0);
  }

  /** Whether a camera could see the inliers so. */
  boolean isPlausible(Fit fit) {
    Mapping mapping = fit.mapping();
    if (mapping.isEpipolar()) {
      return true;
    }
    float[] points = fit.inliers().from;
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int at = 0; at < points.length; at += 2) {
      double area = mapping.areaScale(points[at], points[at + 1]);
      if (!(area > 0 && mapping.tilt(points[at], points[at + 1]) <= MAX_TILT)) {
        return false;
      }
      least = Math.min(least, area);
      most = Math.max(most, area);
    }
    return most <= MAX_AREA_RANGE * least;
  }

  private static boolean isThinnerThan(Correspondences pairs, float pixels) {
    return Math.min(leastVariance(pairs.from), leastVariance(pairs.to)) < pixels * pixels;
  }

  /** Across the direction in which the points spread most. */
  private static double leastVariance(float[] points) {
    double count = points.length / 2.0;
    double meanX = 0;
    double meanY = 0;
    for (int at = 0; at < points.length; at += 2) {
      meanX += points[at] / count;
      meanY += points[at + 1] / count;
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (int at = 0; at < points.length; at += 2) {
      double x = points[at] - meanX;
      double y = points[at + 1] - meanY;
      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
    return (xx + yy - Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy)) / (2 * count);
  }

  /**
   * By the a-contrario measure of Moisan and Stival (2004).
   *
   * @param free so many of the inliers would fit whatever they were
   */
  boolean mayBeChance(Mapping mapping, int inliers, int free, Correspondences candidates) {
    return inliers <= free
        || logChoose(Math.max(inliers, candidates.size()), inliers)
                + logChoose(inliers, free)
                + (inliers - free) * StrictMath.log(chance(mapping, candidates))
            > StrictMath.log(MAX_FALSE_ALARMS);
  }

  /**
   * How likely a wrong match is to agree. Crossing the matches' own ends measures it, so keypoints
   * that crowd together count for less.
   */
  private double chance(Mapping mapping, Correspondences candidates) {
    int size = candidates.size();
    int shifts = Math.min(size - 1, 1 + CROSSED_PAIRS / size);
    double limit = (double) WIDER * WIDER * tolerance * tolerance;
    int agreeing = 1;
    for (int shift = 1; shift <= shifts; shift++) {
      for (int i = 0; i < size; i++) {
        agreeing += mapping.squaredError(candidates, i, (i + shift) % size) <= limit ? 1 : 0;
      }
    }
    return agreeing
        / (1.0 + (double) shifts * size)
        / (mapping.isEpipolar() ? WIDER : WIDER * WIDER);
  }

  private static double logChoose(int of, int chosen) {
    double sum = 0;
    for (int i = 1; i <= Math.min(chosen, of - chosen); i++) {
      sum += StrictMath.log((of - i + 1.0) / i);
    }
    return sum;
  }

  /** The most keypoints that turned about equally. Those that have no angles all did. */
  private static int turnedAlike(Correspondences pairs) {
    int most = 0;
    for (int i = 0; i < pairs.size(); i++) {
      int alike = 0;
      for (int j = 0; j < pairs.size(); j++) {
        double apart = Math.abs(Math.IEEEremainder(pairs.turn(i) - pairs.turn(j), 360));
        alike += apart > TURN_DEGREES ? 0 : 1;
      }
      most = Math.max(most, alike);
    }
    return most;
  }
}
