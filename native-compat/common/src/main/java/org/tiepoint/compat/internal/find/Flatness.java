package org.tiepoint.compat.internal.find;

/** Tells what a program drew from what a camera took. */
final class Flatness {
  /** Neighbours so many levels apart make an edge. */
  private static final int EDGE = 16;

  /** Between the edges of a drawing this share of the pixels repeat. Half do in a clear sky. */
  private static final double DRAWN = 0.58;

  /** A plain ground has this share of the pixels within so many levels, even after JPEG. */
  private static final double GROUND = 0.4;

  private static final int GROUND_LEVELS = 16;

  /** A large image is judged by about so many of its rows. */
  private static final int ROWS = 200;

  private Flatness() {}

  static boolean isDrawn(Raster luma) {
    int smooth = 0;
    int repeated = 0;
    for (int y = 2; y < luma.height(); y += 1 + luma.height() / ROWS) {
      for (int x = 2; x < luma.width(); x++) {
        int tone = luma.at(x, y);
        int left = luma.at(x - 1, y);
        int up = luma.at(x, y - 1);
        if (Math.abs(tone - left) < EDGE && Math.abs(tone - up) < EDGE) {
          smooth++;
          // Either way will do, since a button may be shaded in the other.
          repeated +=
              (tone == left && tone == luma.at(x - 2, y))
                      || (tone == up && tone == luma.at(x, y - 2))
                  ? 1
                  : 0;
        }
      }
    }
    return repeated > DRAWN * smooth;
  }

  static boolean hasPlainGround(Raster luma) {
    int[] within = new int[Raster.WHITE + GROUND_LEVELS];
    for (int i = 0; i < luma.area(); i++) {
      for (int level = luma.at(i); level < luma.at(i) + GROUND_LEVELS; level++) {
        if (++within[level] > GROUND * luma.area()) {
          return true;
        }
      }
    }
    return false;
  }
}
