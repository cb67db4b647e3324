package org.tiepoint.compat.internal.find;

import java.util.List;
import org.tiepoint.compat.internal.find.Grade.Flaw;

/**
 * Compares a place with an object as a camera would show it: in any light, and perhaps partly
 * hidden. The share of its detail that agrees decides.
 */
final class PhotoCheck {
  /** At this size, depth and a lens move little by more than a pixel or two. */
  static final int PIXELS = 160 * 160;

  private static final double BLUR = 1;

  /** Light is taken to be even within this blur. */
  private static final double PATCH = 3.5;

  /** Pixels that depth or a bend may move a patch. */
  private static final double DRIFT = 2;

  /** Every patch is brought to this contrast, that of an ordinary photograph. */
  private static final double EVEN_CONTRAST = 30;

  /** A patch whose levels deviate by less shows nothing. */
  private static final double FAINT = 4;

  /** A patch agrees in part from this correlation on, and wholly from the next. */
  private static final double UNRELATED = 0.5;

  private static final double ALIKE = 0.97;

  /** A patch is hidden if under this share of its pixels are within so many levels. */
  private static final double HIDDEN = 0.1;

  private static final double SAME_GROUND = 20;

  /** The share of a graphic's detail that may differ without being hidden. */
  private static final double ALTERED_ALLOWED = 0.12;

  /** A lamp tints all by up to this much chroma per luma. */
  private static final double CAST = 0.2;

  /** The chroma per luma that may remain, and the share of the stronger colour beside it. */
  private static final double COLOUR_ALLOWED = 0.06;

  private static final double COLOUR_SHARE_ALLOWED = 0.6;

  /** An image with less chroma per luma is black and white. */
  private static final double COLOURLESS = 0.01;

  /** Added to luma, as the hue of a dark pixel is mostly noise. */
  private static final double DARK = 30;

  private final Overlay overlay;
  private final Plane weights;
  private final Plane expected;
  private final Plane seen;

  /** How much each pixel's patch has to show, up to 1. */
  private final Plane detail;

  /** How well it agrees, from 0 to 1. */
  private final Plane agreement;

  PhotoCheck(Overlay overlay) {
    this.overlay = overlay;
    weights = overlay.weights();
    expected = overlay.expected().get(0).blurred(BLUR, weights);
    seen = overlay.seen().get(0).blurred(BLUR, weights);
    Plane ours = pattern(expected);
    Plane theirs = pattern(seen);
    Plane ourContrast = contrast(ours);
    Plane fixed = evened(ours, ourContrast);
    Plane moving = evened(theirs, contrast(theirs));
    Plane moved = Flow.between(moving, fixed, weights, DRIFT).apply(moving);
    Plane shared = fixed.with(i -> fixed.at(i) * moved.at(i)).blurred(PATCH, weights);
    Plane fixedContrast = contrast(fixed);
    Plane movedContrast = contrast(moved);
    detail = weights.with(i -> weights.at(i) * Grade.ramp(ourContrast.at(i), FAINT / 4, 2 * FAINT));
    agreement =
        weights.with(
            i ->
                Grade.ramp(
                    shared.at(i) / (1 + fixedContrast.at(i) * movedContrast.at(i)),
                    UNRELATED,
                    ALIKE));
  }

  private Plane pattern(Plane image) {
    Plane light = image.blurred(PATCH, weights);
    return image.with(i -> image.at(i) - light.at(i));
  }

  private Plane contrast(Plane pattern) {
    Plane squares = pattern.with(i -> pattern.at(i) * pattern.at(i)).blurred(PATCH, weights);
    return pattern.with(i -> Math.sqrt(squares.at(i)));
  }

  private static Plane evened(Plane pattern, Plane contrast) {
    return pattern.with(i -> EVEN_CONTRAST * pattern.at(i) / (contrast.at(i) + 1));
  }

  /** A quarter of the detail gives the default least score. */
  Grade pattern() {
    return new Grade(Math.sqrt(detail.mean(agreement::at)), Flaw.UNLIKE);
  }

  /** What hides a graphic hides its ground too. Other marks on the same ground make another. */
  Grade marks() {
    Plane agreeing = weights.with(i -> detail.at(i) * agreement.at(i) * agreement.at(i));
    Plane lit = Lighting.between(expected, seen, agreeing).apply(expected);
    Plane same =
        seen.with(i -> Math.abs(seen.at(i) - lit.at(i)) < SAME_GROUND ? 1 : 0)
            .blurred(PATCH, weights);
    // The patches round what hides it differ too.
    Plane hidden =
        same.with(i -> same.at(i) < HIDDEN ? weights.at(i) : 0).dilated((int) (4 * PATCH));
    double altered = detail.mean(i -> agreement.at(i) < 0.5 ? 1 - hidden.at(i) : 0);
    return Grade.of(altered, ALTERED_ALLOWED, Flaw.PART);
  }

  /**
   * @param greyIsAColour false where a black and white image may show a coloured object
   */
  Grade colour(boolean greyIsAColour) {
    if (!overlay.hasColour()) {
      return new Grade(1, Flaw.COLOUR);
    }
    Plane agreeing = weights.with(i -> detail.at(i) * agreement.at(i));
    Plane[] ours = {hue(overlay.expected(), 1), hue(overlay.expected(), 2)};
    Plane[] theirs = {hue(overlay.seen(), 1), hue(overlay.seen(), 2)};
    double ourColour = agreeing.mean(i -> length(ours[0].at(i), ours[1].at(i)));
    double theirColour = agreeing.mean(i -> length(theirs[0].at(i), theirs[1].at(i)));
    if (!greyIsAColour && Math.min(ourColour, theirColour) < COLOURLESS) {
      return new Grade(1, Flaw.COLOUR);
    }
    double blue = agreeing.mean(i -> theirs[0].at(i) - ours[0].at(i));
    double red = agreeing.mean(i -> theirs[1].at(i) - ours[1].at(i));
    double byLamp = CAST / Math.max(CAST, length(blue, red));
    double left =
        agreeing.mean(
            i ->
                length(
                    theirs[0].at(i) - ours[0].at(i) - byLamp * blue,
                    theirs[1].at(i) - ours[1].at(i) - byLamp * red));
    return Grade.of(
        left,
        COLOUR_ALLOWED + COLOUR_SHARE_ALLOWED * Math.max(ourColour, theirColour),
        Flaw.COLOUR);
  }

  private Plane hue(List<Plane> channels, int chroma) {
    Plane luma = channels.get(0).blurred(2 * BLUR, weights);
    Plane colour = channels.get(chroma).blurred(2 * BLUR, weights);
    return luma.with(i -> (colour.at(i) - Picture.NEUTRAL) / (DARK + luma.at(i)));
  }

  private static double length(double x, double y) {
    return Math.sqrt(x * x + y * y);
  }
}
