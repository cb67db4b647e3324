package org.tiepoint.compat.internal.find;

import static org.tiepoint.compat.internal.find.Picture.CLEAR;

import java.util.ArrayList;
import java.util.List;

/**
 * Lays transparent artwork on whatever a place has behind it, so that the ground cannot differ.
 * Artwork of one colour is nothing but its outline, so that colour is no ground right beside it.
 */
final class Ground {
  /** Beside the artwork, the ground is taken to be like that within so many pixels. */
  private static final int REACH = 3;

  /** Colours within so many levels in each channel are one. */
  private static final int SAME_COLOUR = 40;

  /** Elsewhere it is like the ground round the artwork, but for this share at each end. */
  private static final double UNUSUAL = 0.25;

  /** Artwork that is nowhere this opaque needs a plain ground, as a busy one could explain all. */
  private static final double SOLID = 0.8;

  private final Plane opacity;
  private final Plane weights;

  Ground(Plane opacity, Plane weights) {
    this.opacity = opacity;
    this.weights = weights;
  }

  /**
   * @param onBlack the artwork's channels, multiplied by its opacity
   */
  List<Plane> under(List<Plane> onBlack, List<Plane> seen) {
    Plane touched = opacity.dilated(1);
    Plane beside = opacity.dilated(REACH);
    Plane spill = spill(onBlack, seen);
    Plane rim =
        weights.with(i -> opacity.at(i) < CLEAR && beside.at(i) >= CLEAR ? weights.at(i) : 0);
    Plane clear = weights.with(i -> touched.at(i) < CLEAR && spill.at(i) * rim.at(i) == 0 ? 1 : 0);
    boolean translucent = weights.most(opacity::at) < SOLID;
    double unusual = translucent ? 0.5 : UNUSUAL;
    List<Plane> laid = new ArrayList<>();
    for (int c = 0; c < seen.size(); c++) {
      Plane art = onBlack.get(c);
      Plane place = seen.get(c);
      Plane around = rim.sum() > 0 ? rim : weights;
      double usualLow = around.quantile(unusual, place::at);
      double usualHigh = around.quantile(1 - unusual, place::at);
      Plane low = place.lowest(REACH, clear);
      Plane high = place.highest(REACH, clear);
      laid.add(
          place.with(
              i -> {
                if (opacity.at(i) < CLEAR && spill.at(i) == 0) {
                  return place.at(i);
                }
                boolean known = !translucent && low.at(i) <= high.at(i);
                double darkest = known ? low.at(i) : usualLow;
                double lightest = known ? high.at(i) : usualHigh;
                // Under the artwork, a busy ground may go further than it does beside it.
                double further = (lightest - darkest) / 2;
                double through = 1 - opacity.at(i);
                return Math.max(
                    art.at(i) + through * (darkest - further),
                    Math.min(art.at(i) + through * (lightest + further), place.at(i)));
              }));
    }
    return laid;
  }

  /** 1 where the place has the artwork's only colour. All is 0 if the artwork has several. */
  private Plane spill(List<Plane> onBlack, List<Plane> seen) {
    Plane solid = weights.with(i -> opacity.at(i) >= CLEAR ? weights.at(i) * opacity.at(i) : 0);
    Plane spill = weights.with(i -> 1);
    for (int c = 0; c < seen.size(); c++) {
      Plane art = onBlack.get(c);
      Plane place = seen.get(c);
      Plane before = spill;
      double colour = solid.mean(i -> art.at(i) / opacity.at(i));
      boolean plain =
          solid.mean(i -> Math.abs(art.at(i) / opacity.at(i) - colour)) < SAME_COLOUR / 4.0;
      spill =
          weights.with(
              i -> plain && Math.abs(place.at(i) - colour) < SAME_COLOUR ? before.at(i) : 0);
    }
    return spill;
  }
}
