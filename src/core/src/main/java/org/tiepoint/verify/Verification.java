package org.tiepoint.verify;

import java.util.List;
import java.util.Optional;
import org.tiepoint.match.Match;

/**
 * The transform between two images and its inliers, or why there is none.
 *
 * @param reason the verdict in words, which may change
 * @param inliers one-to-one, in query order; empty unless verified
 * @param matches in query order, the inliers and those that pass the local affine filter; or all,
 *     where that filter loses most of the right ones, as it does if they are few and far apart
 * @param overlap from 0 to 1, the share that agrees of what both images should show; 0 if no fit
 *     got as far as that test
 * @param planar whether a fundamental matrix was asked for, but a plane or a pure turn leaves it
 *     open; the transform is then their homography
 * @param pose present if the verifier knows the cameras, unless a plane leaves it open
 */
public record Verification(
    Verdict verdict,
    String reason,
    Optional<Transform> transform,
    List<Match> inliers,
    List<Match> matches,
    float overlap,
    boolean planar,
    Optional<Pose> pose) {
  /** Whether there is a transform. */
  public boolean verified() {
    return verdict == Verdict.VERIFIED;
  }
}
