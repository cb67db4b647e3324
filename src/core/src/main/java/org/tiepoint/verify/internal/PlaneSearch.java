package org.tiepoint.verify.internal;

import static org.tiepoint.verify.internal.Thresholds.FEW_INLIERS;
import static org.tiepoint.verify.internal.Thresholds.MAX_PARALLAX;
import static org.tiepoint.verify.internal.Thresholds.MIN_COHERENT_SHARE;
import static org.tiepoint.verify.internal.Thresholds.MIN_RELIEF;
import static org.tiepoint.verify.internal.Thresholds.NEAR;

import java.util.ArrayList;
import java.util.List;
import org.tiepoint.match.internal.select.Extent;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verdict;

/**
 * Finds the plane with the most support between two images. An estimator may settle on a lesser
 * one, such as a side bar or a stamp, so it is asked again while enough matches are left to win.
 */
public final class PlaneSearch {
  private static final int ATTEMPTS = 4;

  private final Fitter fitter;
  private final Correspondences matches;
  private final Correspondences coherent;
  private final Correspondences distinct;
  private final List<Mapping> found = new ArrayList<>();

  /** Flat fits that only a part of the picture obeys, as a stamp does. */
  private final List<Mapping> overlays = new ArrayList<>();

  private final TiledMark tiles;

  /** An outcome, with the distinct inliers of its fit. */
  private record Attempt(Outcome outcome, int support) {}

  private Attempt believed;
  private Attempt refused;

  /**
   * @param coherent those of the matches that pass the local affine filter
   */
  public PlaneSearch(Fitter fitter, Correspondences matches, Correspondences coherent) {
    this.fitter = fitter;
    this.matches = matches;
    this.coherent = coherent;
    this.distinct = matches.distinct(fitter.tolerance);
    this.tiles = new TiledMark(coherent);
    this.refused = new Attempt(fitter.judge.noFit(distinct), 0);
    this.believed = refused;
  }

  public Outcome run() {
    search(coherent);
    if (coherent.size() < matches.size()) {
      search(matches);
    }
    Fit fit = believed.outcome.fit();
    // The letters of a stamp also match each other, and a few of them may fit by themselves.
    if (fit == null
        || (!overlays.isEmpty() && believed.support < Math.min(FEW_INLIERS, refused.support))) {
      return refused.outcome;
    }
    return new Mirror(fitter, matches, coherent).explains(fit) ? Mirror.REFUSAL : believed.outcome;
  }

  /** Those of some matches that belong to no stamp or the like. */
  Correspondences withoutOverlays(Correspondences some) {
    return without(overlays, some);
  }

  /**
   * Likewise, but only those go that stand still or are tiled. One that moves may be a wall in the
   * scene.
   */
  Correspondences withoutStillOverlays(Correspondences some) {
    Mapping still = new Mapping(Geometry.SIMILARITY, Matrix3.diagonal(1, 1, 1));
    return tiles.without(
        some.minus(some.minus(withoutOverlays(some)).within(still, fitter.tolerance)));
  }

  private void search(Correspondences sample) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Correspondences left = tiles.without(without(found, sample)).distinct(fitter.tolerance);
      Fit fit = left.size() > believed.support ? fitter.fit(left, without(found, matches)) : null;
      if (fit == null || !consider(Fit.of(fit.mapping(), matches, fitter.tolerance))) {
        return;
      }
      found.add(fit.mapping());
    }
  }

  /** Returns whether the fit is more than chance. */
  private boolean consider(Fit fit) {
    Outcome outcome = fitter.judge.judge(fit, distinct);
    boolean real = outcome.fit() != null;
    Attempt attempt =
        new Attempt(
            real ? byOverlap(fit) : outcome, fit.inliers().distinct(fitter.tolerance).size());
    if (attempt.outcome.fit() != null) {
      believed = attempt.support > believed.support ? attempt : believed;
    } else {
      refused = attempt.support >= refused.support ? attempt : refused;
      if (real && fit.isFlat()) {
        overlays.add(fit.mapping());
      }
    }
    return real;
  }

  /**
   * Coherent matches off the plane are relief if most of them have moved little, and then agree
   * too. Otherwise they are look-alikes, such as words, of which the fit may be just one more.
   */
  private Outcome byOverlap(Fit fit) {
    Mapping plane = fit.mapping();
    double diagonal =
        Math.min(Extent.of(matches.first).diagonal(), Extent.of(matches.second).diagonal());
    Correspondences on = matches.within(plane, NEAR * fitter.tolerance);
    Correspondences off = withoutOverlays(coherent).beyond(plane, NEAR * fitter.tolerance);
    Correspondences near = off.within(plane, MAX_PARALLAX * diagonal);
    Correspondences relief = near.where(i -> 2 * near.size() > off.size());
    Correspondences agreeing = on.plus(relief.inQueryOrder());
    boolean inDepth =
        relief.size() >= MIN_RELIEF * on.size()
            && relief.distinct(fitter.tolerance).size() >= FEW_INLIERS;
    boolean outnumbered = agreeing.size() < MIN_COHERENT_SHARE * withoutOverlays(coherent).size();
    Overlap overlap = Overlap.of(plane, agreeing.distinct(fitter.tolerance));
    if (tiles.explains(fit)) {
      String reason =
          fit.inliers().size()
              + " matches agree, but on a pattern that repeats, as a tiled watermark does";
      return new Outcome(Verdict.PARTIAL, reason, null, overlap.share(), null);
    }
    return overlap.judge(fit, outnumbered || (fit.isFlat() && !inDepth));
  }

  private Correspondences without(List<Mapping> planes, Correspondences some) {
    Correspondences left = some;
    for (Mapping plane : planes) {
      left = left.beyond(plane, NEAR * fitter.tolerance);
    }
    return left;
  }
}
