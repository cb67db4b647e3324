package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.List;

/** Blurred copies of a raster, each with half the pixels of the one before. */
final class Pyramid {
  private final List<Raster> levels = new ArrayList<>();

  Pyramid(Vision<?> vision, Raster image) {
    List<Raster> sharp = new ArrayList<>(List.of(image));
    for (int level = 1; sharp.get(level - 1).area() > 1; level++) {
      double shrink = shrink(level);
      sharp.add(
          vision.resized(
              sharp.get(Math.max(0, level - 2)),
              (int) Math.max(1, Math.round(image.width() / shrink)),
              (int) Math.max(1, Math.round(image.height() / shrink))));
    }
    sharp.forEach(level -> levels.add(vision.blurred(level)));
  }

  /** Pixels of the image along one of this level. */
  static double shrink(int level) {
    return StrictMath.pow(2, level / 2.0);
  }

  /** The level, not always a whole one, that is so much smaller than the image. */
  static double levelOf(double shrink) {
    return 2 * StrictMath.log(shrink) / StrictMath.log(2);
  }

  /** The nearest that there is. */
  Raster level(int level) {
    return levels.get(Math.max(0, Math.min(levels.size() - 1, level)));
  }

  int width() {
    return levels.get(0).width();
  }

  int height() {
    return levels.get(0).height();
  }
}
