package org.tiepoint.verify.internal;

import org.tiepoint.match.internal.select.Extent;

/**
 * A watermark that repeats over both pictures. It agrees everywhere, so the overlap cannot tell it
 * from a scene. But each of its tiles matches many others, where a scene matches in one way.
 */
final class TiledMark {
  private final Correspondences coherent;
  private final float beside;

  /** Where the first image has shown the mark so far. */
  private final Spots places;

  private boolean seen;

  TiledMark(Correspondences coherent) {
    this.coherent = coherent;
    this.beside = (float) (Thresholds.BESIDE * Extent.of(coherent.first).diagonal());
    this.places = new Spots(beside);
  }

  /** Whether this fit only takes some tiles onto others. If so, their places are kept. */
  boolean explains(Fit fit) {
    Correspondences inliers = fit.inliers();
    Correspondences rivals = coherent.beyond(fit.mapping(), 2 * beside);
    if (rivals.size() < Thresholds.RIVALS_OF_A_TILE * inliers.size() || !fit.isFlat()) {
      return false;
    }
    Spots starts = new Spots(beside);
    for (int i = 0; i < rivals.size(); i++) {
      starts.add(rivals.from, i);
    }
    Correspondences contested = inliers.where(i -> starts.has(inliers.from, i));
    if (2 * contested.size() <= inliers.size()) {
      return false;
    }
    for (int i = 0; i < contested.size(); i++) {
      places.add(contested.from, i);
    }
    seen = true;
    return true;
  }

  /** Those of some matches that do not start on the mark. */
  Correspondences without(Correspondences some) {
    return seen ? some.where(i -> !places.has(some.from, i)) : some;
  }
}
