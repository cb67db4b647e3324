package org.tiepoint.verify.internal;

import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.Verdict;

/** A fit that is believed, or why there is none. */
public record Outcome(
    Verdict verdict, String reason, @Nullable Fit fit, double overlap, @Nullable Motion motion) {
  static Outcome verified(Fit fit, double overlap) {
    return new Outcome(Verdict.VERIFIED, "", fit, overlap, null);
  }

  static Outcome refused(Verdict verdict, String reason) {
    return new Outcome(verdict, reason, null, 0, null);
  }

  public Outcome with(Fit newFit, @Nullable Motion newMotion) {
    return new Outcome(verdict, reason, newFit, overlap, newMotion);
  }
}
