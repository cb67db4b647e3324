package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object at one size, for OpenCV's template matching.
 *
 * @param mask null if all pixels count
 * @param correlates whether only the pattern is known, as for artwork on any ground. Otherwise the
 *     tones must agree too, which spares the faint likenesses that correlation finds everywhere
 */
record Template(Raster pixels, @Nullable Raster mask, boolean correlates) {
  /** A pixel of a shrunk mask counts if it is this bright. */
  static final int COUNTED = 224;

  /** A scene is matched in bands of about so many pixels, which bounds the memory. */
  private static final int BAND_PIXELS = 1 << 22;

  /** Where the template's top left fits better than round about, and how well, up to 1. */
  record Peak(int x, int y, double fit) {}

  /** Best first. None if the template is blank, or does not fit in the image. */
  List<Peak> peaks(Vision<?> vision, Raster image, double leastFit) {
    List<Peak> peaks = new ArrayList<>();
    int columns = image.width() - pixels.width() + 1;
    int rows = image.height() - pixels.height() + 1;
    double energy = pixels.energy(mask);
    if (columns < 1 || !(energy > 0)) {
      return peaks;
    }
    int band = Math.max(pixels.height(), BAND_PIXELS / image.width());
    for (int top = 0; top < rows; top += band) {
      int height = Math.min(band, rows - top);
      Raster part = image.cropped(new Box(0, top, image.width(), height + pixels.height() - 1));
      float[] fits =
          vision.matchTemplate(
              part, pixels, mask, correlates ? Vision.TM_CCOEFF_NORMED : Vision.TM_SQDIFF);
      // Either way, an unrelated pattern of the same contrast gets 0.
      float factor = (float) (0.5 / energy);
      for (int i = 0; !correlates && i < fits.length; i++) {
        fits[i] = 1 - fits[i] * factor;
      }
      Plane plane = new Plane(columns, height, fits);
      for (int i = 0; i < fits.length; i++) {
        if (fits[i] >= leastFit && isPeak(plane, i % columns, i / columns)) {
          peaks.add(new Peak(i % columns, top + i / columns, fits[i]));
        }
      }
    }
    peaks.sort(Comparator.comparingDouble(peak -> -peak.fit));
    return peaks;
  }

  /** Of equal neighbours, the first is the peak. */
  private static boolean isPeak(Plane fits, int x, int y) {
    int at = y * fits.width() + x;
    for (int v = Math.max(0, y - 1); v <= Math.min(fits.height() - 1, y + 1); v++) {
      for (int u = Math.max(0, x - 1); u <= Math.min(fits.width() - 1, x + 1); u++) {
        int other = v * fits.width() + u;
        if (other < at ? fits.at(other) >= fits.at(at) : fits.at(other) > fits.at(at)) {
          return false;
        }
      }
    }
    return true;
  }
}
