package org.tiepoint.verify;

import java.util.List;
import java.util.Optional;
import org.tiepoint.match.Match;

/**
 * The transform between two images and its inliers, or why there is none.
 *
 * @param reason the verdict in words, which may change
 * @param inliers one-to-one, in query order; empty unless verified
 */
public record Verification(
    Verdict verdict, String reason, Optional<Transform> transform, List<Match> inliers) {
  /** Whether there is a transform. */
  public boolean verified() {
    return verdict == Verdict.VERIFIED;
  }
}
