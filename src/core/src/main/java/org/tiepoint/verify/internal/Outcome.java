package org.tiepoint.verify.internal;

import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.Verdict;

/** A fit that is believed, or why there is none. */
public record Outcome(Verdict verdict, String reason, @Nullable Fit fit) {
  static Outcome verified(Fit fit) {
    return new Outcome(Verdict.VERIFIED, fit.inliers().size() + " matches agree", fit);
  }

  static Outcome refused(Verdict verdict, String reason) {
    return new Outcome(verdict, reason, null);
  }
}
