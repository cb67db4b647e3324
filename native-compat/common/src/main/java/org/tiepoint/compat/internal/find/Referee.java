package org.tiepoint.compat.internal.find;

import org.tiepoint.compat.internal.find.Grade.Flaw;

/** Holds a place to the standard of a screen or to that of a photograph, and grades it. */
final class Referee {
  /** A drawing with a longer short side than a button at any density is a page or a poster. */
  private static final int MOST_LABEL_SIDE = 180;

  /** Features that drift with redrawn letters tilt a label's fit by fewer degrees than these. */
  private static final double LEVEL = 3;

  /** On a screen, this share of what is blank in the object varies by at most so many levels. */
  private static final double QUIET_SHARE = 0.3;

  private static final int QUIET = 2;

  private final Picture object;
  private final int channel;
  private final boolean drawn;
  private final boolean labelSized;
  private final boolean labelOnScreen;

  /**
   * @param channel the one that shows the object's pattern
   */
  Referee(Picture object, int channel) {
    this.object = object;
    this.channel = channel;
    Raster luma = object.laidOn(Picture.NEUTRAL, 0);
    drawn = Flatness.isDrawn(luma);
    labelSized = Math.min(luma.width(), luma.height()) <= MOST_LABEL_SIDE;
    labelOnScreen =
        labelSized
            && (Math.min(luma.width(), luma.height()) < Subject.SMALL_SIDE
                || Flatness.hasPlainGround(luma));
  }

  /** Whether the object is an icon, a button or the like. A shaded one is so only on a screen. */
  boolean isLabel(Sight scene) {
    return labelSized && (drawn || (labelOnScreen && scene.isScreen()));
  }

  Grade grade(Warp warp, Sight scene, boolean mayBePhotographed) {
    boolean label = isLabel(scene);
    if (!warp.isUpright() && !label) {
      return photographed(warp, scene, false);
    }
    double x = object.width() / 2.0;
    double y = object.height() / 2.0;
    Overlay overlay = Overlay.of(object, scene.picture(), warp, ScreenCheck.MOST_PIXELS);
    ScreenCheck screen = ScreenCheck.of(overlay, channel, warp.scale(x, y));
    boolean rendered = (label && scene.isScreen()) || (drawn && isNoiseless(overlay));
    if (!mayBePhotographed || (rendered && warp.turn(x, y) < LEVEL)) {
      return screen.grade();
    }
    Grade photo = photographed(warp, scene, rendered);
    // A scanned page is expected to be filled in.
    boolean strict = label ? screen.nearlyExact() : !drawn && screen.isDigitalCopy();
    return strict ? photo.orWorse(screen.pattern()) : photo;
  }

  private Grade photographed(Warp warp, Sight scene, boolean rendered) {
    Overlay overlay = Overlay.of(object, scene.picture(), warp, PhotoCheck.PIXELS);
    if (overlay.inView() == 0) {
      return new Grade(0, Flaw.HIDDEN);
    } else if (overlay.inView() < 0.5) {
      double pixels = Math.min(ScreenCheck.MOST_PIXELS, PhotoCheck.PIXELS / overlay.inView());
      overlay = Overlay.of(object, scene.picture(), warp, pixels);
    }
    PhotoCheck photo = new PhotoCheck(overlay);
    Grade grade = photo.pattern().orWorse(photo.colour(rendered));
    return isLabel(scene) ? grade.orWorse(photo.marks()) : grade;
  }

  /** Whether the place is even where the object is blank, as no camera's picture is. */
  private static boolean isNoiseless(Overlay overlay) {
    Plane weights = overlay.weights();
    Plane ours = overlay.expected().get(0).range(2, weights);
    Plane theirs = overlay.seen().get(0).range(1, weights);
    Plane blank = weights.with(i -> ours.at(i) <= 2 * QUIET ? weights.at(i) : 0);
    return blank.quantile(QUIET_SHARE, theirs::at) <= QUIET;
  }
}
