package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Thresholds.BEYOND_MIRRORING;
import static org.tiepoint.verify.internal.Thresholds.FLIP_LEAD;
import static org.tiepoint.verify.internal.Thresholds.MIRROR_LEAD;
import static org.tiepoint.verify.internal.Thresholds.NEAR;

import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.internal.select.Extent;
import org.tiepoint.verify.Verdict;

/**
 * Tells a fit from an accident of symmetry. Few descriptors survive mirroring, so matches cannot
 * decide that. Keypoints do survive, and the true map takes them onto each other.
 */
record Mirror(Fitter fitter, Correspondences matches, Correspondences coherent) {
  static final Outcome REFUSAL =
      Outcome.refused(Verdict.DEGENERATE, "one image is a mirror image of the other");

  /** A scene may hold several mirror images, of which one lies under the fit. */
  private static final int ATTEMPTS = 8;

  /** Whether the second image shows a mirror image of the first where the fit has its inliers. */
  boolean explains(Fit fit) {
    float spacing = fitter.tolerance / 2;
    double plain = coinciding(fit.mapping(), matches.first, matches.second, spacing);
    if (plain > BEYOND_MIRRORING * Math.min(matches.first.size(), matches.second.size())) {
      return false;
    }
    double support = Math.max(plain, fit.inliers().size());
    return beats(mirroredUnder(fit), MIRROR_LEAD * support) || flipBeats(fit, support);
  }

  private boolean beats(@Nullable Mapping mirrored, double toBeat) {
    return mirrored != null
        && coinciding(mirrored, matches.first, matches.second, fitter.tolerance / 2) > toBeat;
  }

  /** The mirrored fit of the matches that lies under this one, at any turn or tilt. */
  private @Nullable Mapping mirroredUnder(Fit fit) {
    Correspondences left = matches.beyond(fit.mapping(), NEAR * fitter.tolerance);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Fit mirrored = mirrored(left);
      if (mirrored == null) {
        return null;
      } else if (covers(mirrored.mapping(), fit.inliers())) {
        return mirrored.mapping();
      }
      left = left.beyond(mirrored.mapping(), NEAR * fitter.tolerance);
    }
    return null;
  }

  /** Whether a flip about an upright or a level axis brings more keypoints together. */
  private boolean flipBeats(Fit fit, double support) {
    if (!matches.first.hasAngles()
        || !matches.second.hasAngles()
        || FLIP_LEAD * support >= Math.min(matches.first.size(), matches.second.size())) {
      return false;
    }
    FlipVote vote = new FlipVote(fit.inliers(), fitter.tolerance);
    return beats(vote.winner(true), FLIP_LEAD * support)
        || beats(vote.winner(false), FLIP_LEAD * support);
  }

  /**
   * The same for an epipolar fit, which allows a mirrored plane. It is enough if that holds a third
   * of the inliers.
   */
  boolean explainsLines(Fit fit) {
    Fit mirrored = mirrored(fit.inliers());
    int support = fit.inliers().size();
    return (mirrored != null
            && (3 * mirrored.inliers().size() > support
                || beats(mirrored.mapping(), MIRROR_LEAD * support)))
        || flipBeats(fit, support);
  }

  /** Coherent matches are not mirrored, and would only hide those that are. */
  private @Nullable Fit mirrored(Correspondences among) {
    Correspondences sample = among.minus(coherent).distinct(fitter.tolerance);
    Fit fit = fitter.mirroredFit(sample, among);
    if (fit == null) {
      return null;
    }
    int count = fit.inliers().distinct(fitter.tolerance).size();
    int free = Mapping.minimalSample(fit.mapping().geometry());
    return fitter.judge.mayBeChance(fit.mapping(), count, free, sample) ? null : fit;
  }

  /** Whether most of these matches end where the mapping puts the first image. */
  private static boolean covers(Mapping mapping, Correspondences matches) {
    Extent first = Extent.of(matches.first).widened();
    Mapping back = mapping.inverse();
    float[] source = new float[2];
    int inside = 0;
    for (int i = 0; i < matches.size(); i++) {
      back.map(matches.to[2 * i], matches.to[2 * i + 1], source, 0);
      inside += first.contains(source[0], source[1]) ? 1 : 0;
    }
    return 2 * inside > matches.size();
  }

  /** How many keypoints land on one of the second image, less those that do so when set aside. */
  private static int coinciding(Mapping mapping, Keypoints first, Keypoints second, float spacing) {
    Spots targets = new Spots(spacing);
    for (int i = 0; i < second.size(); i++) {
      targets.add(new float[] {second.x(i), second.y(i)}, 0);
    }
    float[] point = new float[2];
    int count = 0;
    for (int i = 0; i < first.size(); i++) {
      mapping.map(first.x(i), first.y(i), point, 0);
      count += targets.has(point, 0) ? 1 : 0;
      point[0] += NEAR * spacing;
      point[1] += NEAR * spacing;
      count -= targets.has(point, 0) ? 1 : 0;
    }
    return count;
  }
}
