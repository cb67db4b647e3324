package org.tiepoint.find;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verifier;

/** What a finder accepts. Immutable: each setting returns a changed copy. */
public final class FindOptions {
  private static final FindOptions DEFAULTS =
      new FindOptions(0.5, false, Geometry.HOMOGRAPHY, null);

  private final double minScore;
  private final boolean upright;
  private final Geometry geometry;
  private final @Nullable Verifier verifier;

  private FindOptions(
      double minScore, boolean upright, Geometry geometry, @Nullable Verifier verifier) {
    this.minScore = minScore;
    this.upright = upright;
    this.geometry = geometry;
    this.verifier = verifier;
  }

  /** A least score of 0.5, any turn, and a homography. */
  public static FindOptions defaults() {
    return DEFAULTS;
  }

  /** The least score of a place, from 0 to 1. */
  public FindOptions minScore(double score) {
    if (!(score >= 0 && score <= 1)) {
      throw new IllegalArgumentException("the least score must be from 0 to 1, but is " + score);
    }
    return new FindOptions(score, upright, geometry, verifier);
  }

  public double minScore() {
    return minScore;
  }

  /** Refuses places that are turned by over 20 degrees, so a left arrow is not a right one. */
  public FindOptions upright() {
    return new FindOptions(minScore, true, geometry, verifier);
  }

  public boolean isUpright() {
    return upright;
  }

  /** What is fitted to the features: any but a fundamental matrix. */
  public FindOptions geometry(Geometry model) {
    if (requireNonNull(model, "geometry") == Geometry.FUNDAMENTAL) {
      throw new IllegalArgumentException(
          "a fundamental matrix gives no corners; use a similarity, affine or homography model");
    }
    return new FindOptions(minScore, upright, model, verifier);
  }

  public Geometry geometry() {
    return geometry;
  }

  /** Matches and fits the features, with its ratio, tolerance, least inliers and threads. */
  public FindOptions verifier(Verifier custom) {
    return new FindOptions(minScore, upright, geometry, requireNonNull(custom, "verifier"));
  }

  public Optional<Verifier> verifier() {
    return Optional.ofNullable(verifier);
  }
}
