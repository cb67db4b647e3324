package org.tiepoint.compat.internal.find;

/**
 * What the pixels say of a place.
 *
 * @param score from 0 to 1
 * @param flaw what keeps the score from being higher
 */
record Grade(double score, Flaw flaw) {
  /** The score of a difference that is just allowed, which is the default least score. */
  static final double ALLOWED = 0.5;

  /** Why a place may fail. */
  enum Flaw {
    UNLIKE("the pixels there differ"),
    PART("a part of it differs"),
    COLOUR("its colours differ"),
    HIDDEN("too little of it is to be seen"),
    MIRRORED("it is a mirror image"),
    TURNED("it is turned");

    final String words;

    Flaw(String words) {
      this.words = words;
    }
  }

  Grade {
    // A warp that folds the object leaves sums without a value, which must not pass.
    score = Double.isNaN(score) ? 0 : score;
  }

  /** 1 for no difference, and less and less for more. */
  static Grade of(double difference, double allowed, Flaw flaw) {
    double share = difference / allowed;
    return new Grade(1 / (1 + share * share), flaw);
  }

  /** 0 up to one value, and 1 from another on. */
  static double ramp(double value, double low, double high) {
    return Math.max(0, Math.min(1, (value - low) / (high - low)));
  }

  Grade orWorse(Grade other) {
    return other.score < score ? other : this;
  }
}
