package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.List;
import org.tiepoint.find.Place;
import org.tiepoint.verify.Corner;

/**
 * The part of an object's image that is sought. All warps are those of this part.
 *
 * @param channel the one that shows its pattern
 * @param width of the whole image, as is the height
 */
record Subject(Picture picture, Box part, int channel, int width, int height) {
  /** An object with a side under this many pixels is an icon or a button, with fine detail only. */
  static final int SMALL_SIDE = 100;

  /** The ground that is kept round transparent artwork, to show its outline. */
  private static final int MARGIN = 3;

  /** Files keep luma best, so a chroma is used only if it has so many times the energy. */
  private static final int LUMA_BONUS = 16;

  /** Levels by which the inside of artwork must deviate to have a pattern of its own. */
  private static final double PATTERNED = 10;

  static Subject of(Picture whole) {
    Box part = Box.around(whole.width(), whole.height(), whole::shows);
    if (part.width() <= 0) {
      throw new IllegalArgumentException("all of the object is transparent or masked");
    } else if (whole.alpha() != null) {
      part = part.grown(MARGIN, whole.width(), whole.height());
    } else if (whole.mask() == null) {
      part = ButtonFace.of(whole.luma());
    }
    Picture picture = whole.cropped(part);
    return new Subject(picture, part, patternChannel(picture), whole.width(), whole.height());
  }

  private static int patternChannel(Picture object) {
    if (object.alpha() != null) {
      return 0;
    }
    int best = 0;
    double most = 0;
    for (int c = 0; c < object.channels().size(); c++) {
      double energy = object.channels().get(c).energy(object.mask()) * (c == 0 ? LUMA_BONUS : 1);
      best = energy > most ? c : best;
      most = Math.max(most, energy);
    }
    if (most == 0) {
      throw new IllegalArgumentException(
          "the object is all of one colour, so it has nothing to be found by");
    }
    return best;
  }

  /** The luma as scenes may show it. Any ground is about as bright as one of three. */
  List<Raster> looks() {
    return picture.alpha() == null
        ? List.of(picture.luma())
        : List.of(
            picture.laidOn(0, 0),
            picture.laidOn(Picture.NEUTRAL, 0),
            picture.laidOn(Raster.WHITE, 0));
  }

  /** Transparent artwork is known by its outline on a plain ground, and by its inside on any. */
  List<Template> templates() {
    if (picture.alpha() == null) {
      return List.of(new Template(picture.channels().get(channel), picture.mask(), false));
    }
    List<Template> templates = new ArrayList<>();
    looks().forEach(look -> templates.add(new Template(look, picture.mask(), true)));
    Raster solid = picture.solid();
    if (picture.luma().energy(solid) > PATTERNED * PATTERNED * solid.countAtLeast(1)) {
      templates.add(new Template(picture.laidOn(Picture.NEUTRAL, 0), solid, false));
    }
    return templates;
  }

  /** The place of the whole image, as users get it. */
  Place place(Warp warp, double score, List<Corner> inliers) {
    Warp whole = Warp.upright(1, -part.left(), -part.top()).then(warp).betweenCentres();
    return new Place(whole.corners(width, height), whole.matrix(), score, inliers);
  }
}
