package org.tiepoint.compat.internal.find;

import java.util.Arrays;

/**
 * The inside of a button that was cut with a little of its ground. That rim shows whatever is
 * behind the button, and a screen of another density draws it in other proportions.
 */
final class ButtonFace {
  /** A button is at least so many times as wide as high. A squarer object's outline matters. */
  private static final double LEAST_ASPECT = 1.5;

  /** The rim, as shares of the height: above and below, and at the rounded ends. */
  private static final double RIM = 0.15;

  private static final double END = 0.25;

  /** Levels within which a face or a ground is even, and twice that apart they are distinct. */
  private static final int EVEN = 16;

  private ButtonFace() {}

  /** The whole image, unless it has an even face on another ground, with a mark on it. */
  static Box of(Raster luma) {
    int width = luma.width();
    int height = luma.height();
    Box whole = new Box(0, 0, width, height);
    int rim = (int) (RIM * height);
    int end = (int) (END * height);
    if (width < LEAST_ASPECT * height || rim < 2) {
      return whole;
    }
    Box face = new Box(end, rim, width - 2 * end, height - 2 * rim);
    Raster inside = luma.cropped(face);
    int ground = luma.at(0);
    int[] corners = {luma.at(width - 1), luma.at(0, height - 1), luma.at(luma.area() - 1)};
    boolean marked = false;
    for (int y = 0; y < inside.height(); y++) {
      // A face may be shaded from top to bottom.
      int tone = inside.at(0, y);
      boolean border = y == 0 || y == inside.height() - 1;
      for (int x = 0; x < inside.width(); x++) {
        int step = Math.abs(inside.at(x, y) - tone);
        marked |= step > 2 * EVEN;
        if (Math.abs(tone - ground) < 2 * EVEN
            || (step > EVEN && (border || x == inside.width() - 1))) {
          return whole;
        }
      }
    }
    return marked && Arrays.stream(corners).allMatch(corner -> Math.abs(corner - ground) <= EVEN)
        ? face
        : whole;
  }
}
