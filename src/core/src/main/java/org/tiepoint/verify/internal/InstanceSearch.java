package org.tiepoint.verify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes one fit after another out of the matches of a scene's features to an object's. A feature of
 * the object has a match in each instance, and many wrong ones.
 */
public final class InstanceSearch {
  /** How many neighbourhoods in a row may hold nothing before the search ends. */
  private static final int PATIENCE = 12;

  private static final int NEIGHBOURS = 40;

  private final Fitter fitter;
  private final Mirror mirror;
  private final UnaryOperator<Fit> complete;
  private final BitSet triedInScene = new BitSet();
  private Correspondences left;

  /**
   * @param complete adds the inliers that the ratio test lost
   */
  public InstanceSearch(Fitter fitter, Correspondences matches, UnaryOperator<Fit> complete) {
    this.fitter = fitter;
    this.mirror = new Mirror(fitter, matches, matches.coherent());
    this.left = matches;
    this.complete = complete;
  }

  public List<Fit> all() {
    List<Fit> fits = new ArrayList<>();
    for (Fit fit = next(); fit != null; fit = next()) {
      Fit whole = complete.apply(fit);
      if (!mirror.explains(fit)) {
        fits.add(whole);
      }
      remove(fit, whole);
    }
    return fits;
  }

  /**
   * The best match of each object feature finds an instance that stands out. Among many equal
   * instances those are scattered, but matches that lie together in the scene belong to one.
   */
  private @Nullable Fit next() {
    Correspondences candidates = distinctInScene();
    Fit fit = believed(left, candidates);
    for (int seed = 0, tries = 0;
        fit == null && tries < PATIENCE && seed < candidates.size();
        seed++) {
      if (!triedInScene.get(candidates.match(seed).row())) {
        Correspondences around = around(candidates, seed);
        fit = believed(around, candidates);
        // The outer ones may belong to a neighbouring instance, and keep their turn.
        Correspondences inner = nearest(candidates, seed, NEIGHBOURS / 4);
        for (int i = 0; fit == null && i < inner.size(); i++) {
          triedInScene.set(inner.match(i).row());
        }
        tries++;
      }
    }
    return fit;
  }

  private @Nullable Fit believed(Correspondences sample, Correspondences candidates) {
    Fit fit = fitter.fit(sample.distinct(fitter.tolerance), left);
    return fit == null ? null : fitter.judge.judge(fit, candidates).fit();
  }

  private Correspondences distinctInScene() {
    Spots seen = new Spots(fitter.tolerance);
    return left.where(
        i -> {
          boolean fresh = !seen.has(left.to, i);
          if (fresh) {
            seen.add(left.to, i);
          }
          return fresh;
        });
  }

  private Correspondences around(Correspondences matches, int seed) {
    return nearest(matches, seed, Math.max(NEIGHBOURS, 3 * fitter.minInliers));
  }

  private static Correspondences nearest(Correspondences matches, int seed, int count) {
    double[] distances = new double[matches.size()];
    for (int i = 0; i < distances.length; i++) {
      double dx = matches.to[2 * i] - matches.to[2 * seed];
      double dy = matches.to[2 * i + 1] - matches.to[2 * seed + 1];
      distances[i] = dx * dx + dy * dy;
    }
    double[] sorted = distances.clone();
    Arrays.sort(sorted);
    double limit = sorted[Math.min(count, sorted.length) - 1];
    return matches.where(i -> distances[i] <= limit);
  }

  /** What nearly agrees goes too, or it would be found as a second instance in the same place. */
  private void remove(Fit fit, Fit whole) {
    Spots taken = new Spots(fitter.tolerance);
    for (Correspondences inliers : List.of(fit.inliers(), whole.inliers())) {
      for (int i = 0; i < inliers.size(); i++) {
        taken.add(inliers.to, i);
      }
    }
    double near = Thresholds.NEAR * fitter.tolerance;
    left =
        left.where(
            i -> !taken.has(left.to, i) && !(whole.mapping().squaredError(left, i) <= near * near));
  }
}
