package org.tiepoint.compat.internal.find;

import org.tiepoint.compat.internal.find.Grade.Flaw;

/**
 * Compares a place with an object as a screen would show it: whole, and in its own colours. The
 * worst spot decides, and the better the rest agrees, the less that spot may differ.
 */
record ScreenCheck(Grade pattern, Grade colour, Mismatch mismatch) {
  /** A larger object is compared at this size, which bounds time and memory. */
  static final int MOST_PIXELS = 1 << 20;

  /** Blurs away how an edge falls on the pixels, but not a stroke of small text. */
  private static final double BLUR = 0.7;

  /** The difference allowed to the worst spot of a place that is otherwise exact. */
  private static final double LEAST_ALLOWED = 0.1;

  /** It grows by this multiple of the usual spot's difference. */
  private static final double ALLOWED_PER_USUAL = 2.5;

  /** Resampling and JPEG leave the worst spot of a copy within this difference. */
  private static final double COPY_ALLOWED = 0.2;

  /** And its usual spot within this share of what the worst is allowed. */
  private static final double USUAL_SHARE = 0.55;

  /** Redrawing changes no spot by more than this, or else by this multiple of the usual one. */
  private static final double REDRAWN_WORST = 0.3;

  private static final double REDRAWN_EVENNESS = 3.3;

  /** Nor does it change the usual spot by this much. */
  private static final double HOPELESS = 0.45;

  /** Only a file, and no camera, gives the usual spot of a photograph so small a difference. */
  private static final double DIGITAL = 0.045;

  /** Redrawn text stays within this difference, and another letter does not. */
  private static final double REDRAWN_TEXT_ALLOWED = 0.24;

  /** That holds for letters of so many pixels in height. At the next, they are held like icons. */
  private static final double LEGIBLE = 10;

  private static final double ILLEGIBLE = 5;

  /** A redrawn icon has no letters to round, and may be a look-alike's few pixels away. */
  private static final double REDRAWN_ICON_ALLOWED = 0.1;

  /** An object may be text from so many times as wide as high, or so many pixels wide. */
  private static final double WORD_ASPECT = 1.6;

  private static final int PARAGRAPH = 100;

  /** Within this share of its own size, text is rounded as it was. */
  private static final double SAME_DENSITY = 0.07;

  /** Redrawn edges are rounded to whole pixels. */
  private static final double ROUNDING = 0.5;

  /** Disabled controls lose more of their contrast than this factor. */
  private static final double CONTRAST_ALLOWED = 1.25;

  /** Redrawn strokes are rounded to thicker or thinner ones, which changes it by up to this. */
  private static final double REDRAWN_CONTRAST_ALLOWED = 1.45;

  /** Colour profiles and lossy files shift the usual pixel by fewer levels than these. */
  private static final double TINT_ALLOWED = 14;

  /** And the colour of one spot by fewer than these. */
  private static final double SPOT_COLOUR_ALLOWED = 24;

  /** Or by these, where letters have drifted over a coloured ground. */
  private static final double REDRAWN_COLOUR_ALLOWED = 36;

  /** JPEG and subpixel text leave colours right only at this blur. */
  private static final double COLOUR_BLUR = 2;

  /** The share of an object that may be masked in the scene, or beyond its edge. */
  private static final double OUT_OF_VIEW_ALLOWED = 0.3;

  /**
   * @param channel the one that shows the object's pattern
   * @param scale pixels of the scene in one of the object
   */
  static ScreenCheck of(Overlay overlay, int channel, double scale) {
    Plane weights = overlay.weights();
    int used = overlay.hasColour() ? channel : 0;
    Plane expected = overlay.expected().get(used).blurred(BLUR, overlay.withRim());
    Plane seen = overlay.seenAlone(used).blurred(BLUR, overlay.withRim());
    Mismatch mismatch = Mismatch.of(expected, seen, weights, 0);
    ScreenCheck check =
        of(
            mismatch,
            Math.min(COPY_ALLOWED, inStepWith(mismatch)),
            contrast(mismatch, CONTRAST_ALLOWED).orWorse(colour(overlay, SPOT_COLOUR_ALLOWED)));
    double worst = mismatch.worst();
    if (worst > LEAST_ALLOWED
        && mismatch.usual() < HOPELESS
        && worst < Math.max(REDRAWN_WORST, REDRAWN_EVENNESS * mismatch.usual())) {
      ScreenCheck other = asRedrawn(overlay, expected, seen, Math.abs(scale - 1) > SAME_DENSITY);
      check = other.pattern.score() > check.pattern.score() ? other : check;
    }
    Grade inView = Grade.of(1 - overlay.inView(), OUT_OF_VIEW_ALLOWED, Flaw.HIDDEN);
    return new ScreenCheck(check.pattern.orWorse(inView), check.colour, check.mismatch);
  }

  private static double inStepWith(Mismatch mismatch) {
    return LEAST_ALLOWED + ALLOWED_PER_USUAL * mismatch.usual();
  }

  /** As if the screen had drawn the object anew, and not just resized its pixels. */
  private static ScreenCheck asRedrawn(
      Overlay overlay, Plane expected, Plane seen, boolean otherDensity) {
    Plane weights = overlay.weights();
    Mismatch mismatch =
        Mismatch.of(Redrawing.bent(expected, seen, weights), seen, weights, ROUNDING);
    boolean text = otherDensity && seen.width() >= Math.min(PARAGRAPH, WORD_ASPECT * seen.height());
    int letters = text ? Redrawing.letterHeight(expected, weights) : 0;
    double allowed =
        REDRAWN_ICON_ALLOWED
            + (REDRAWN_TEXT_ALLOWED - REDRAWN_ICON_ALLOWED)
                * Grade.ramp(letters, ILLEGIBLE, LEGIBLE);
    return of(
        mismatch,
        letters < LEGIBLE ? Math.min(allowed, inStepWith(mismatch)) : allowed,
        contrast(mismatch, otherDensity ? REDRAWN_CONTRAST_ALLOWED : CONTRAST_ALLOWED)
            .orWorse(colour(overlay, text ? REDRAWN_COLOUR_ALLOWED : SPOT_COLOUR_ALLOWED)));
  }

  private static ScreenCheck of(Mismatch mismatch, double allowed, Grade colour) {
    boolean mostlyAlike = mismatch.usual() < Mismatch.EXACT;
    return new ScreenCheck(
        Grade.of(mismatch.worst(), allowed, mostlyAlike ? Flaw.PART : Flaw.UNLIKE)
            .orWorse(Grade.of(mismatch.usual(), USUAL_SHARE * allowed, Flaw.UNLIKE)),
        colour,
        mismatch);
  }

  private static Grade contrast(Mismatch mismatch, double factorAllowed) {
    return Grade.of(StrictMath.log(mismatch.gain()), StrictMath.log(factorAllowed), Flaw.COLOUR);
  }

  private static Grade colour(Overlay overlay, double spotAllowed) {
    Plane weights = overlay.weights();
    Grade grade = new Grade(1, Flaw.COLOUR);
    for (int c = 0; c < overlay.seen().size(); c++) {
      Plane expected = overlay.expected().get(c);
      Plane seen = overlay.seen().get(c);
      Plane gap = seen.with(i -> seen.at(i) - expected.at(i));
      grade = grade.orWorse(Grade.of(weights.quantile(0.5, gap::at), TINT_ALLOWED, Flaw.COLOUR));
      if (c > 0) {
        Plane spots = gap.blurred(COLOUR_BLUR, weights);
        grade =
            grade.orWorse(
                Grade.of(weights.most(i -> Math.abs(spots.at(i))), spotAllowed, Flaw.COLOUR));
      }
    }
    return grade;
  }

  /** Whether nearly all agrees almost exactly, in pattern if not in colour. */
  boolean nearlyExact() {
    return mismatch.nearlyExact();
  }

  /** Whether nearly all is the object's own pixels. */
  boolean isDigitalCopy() {
    return nearlyExact() && mismatch.usual() < DIGITAL;
  }

  /** A colour is blamed only where the pattern is the object's. */
  Grade grade() {
    Grade worse = pattern.orWorse(colour);
    return pattern.score() < Grade.ALLOWED ? new Grade(worse.score(), pattern.flaw()) : worse;
  }
}
