package org.tiepoint.verify.internal;

/** A mapping with the matches that agree with it, one-to-one. */
public record Fit(Mapping mapping, Correspondences inliers) {
  static Fit of(Mapping mapping, Correspondences matches, float tolerance) {
    return new Fit(mapping, matches.within(mapping, tolerance).oneToOne());
  }

  /** Whether it only moves, turns and resizes most of its inliers. */
  boolean isFlat() {
    float[] from = inliers.from;
    Correspondences untilted =
        inliers.where(i -> mapping.tilt(from[2 * i], from[2 * i + 1]) <= Thresholds.FLAT_TILT);
    return 2 * untilted.size() > inliers.size();
  }

  /**
   * What the inliers explain, less a charge for each parameter, after Torr's GRIC (1998). A
   * homography through one line of text has wild corners, so it must earn its freedom.
   */
  double merit(float tolerance) {
    double variance = tolerance * tolerance / 9.0;
    double explained = 0;
    for (int i = 0; i < inliers.size(); i++) {
      explained += 9 - mapping.squaredError(inliers, i) / variance;
    }
    return explained
        - Mapping.parameters(mapping.geometry()) * StrictMath.log(4.0 * (inliers.size() + 1));
  }
}
