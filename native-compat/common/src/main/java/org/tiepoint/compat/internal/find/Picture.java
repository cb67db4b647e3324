package org.tiepoint.compat.internal.find;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An object or a scene on the Java heap.
 *
 * @param channels luma and, unless the image is grey, its blue and red chroma about 128
 * @param alpha null if all is opaque
 * @param mask white where pixels count and black elsewhere; null if all do
 */
record Picture(List<Raster> channels, @Nullable Raster alpha, @Nullable Raster mask) {
  static final int NEUTRAL = 128;

  /** Under this opacity a pixel is transparent. */
  static final double CLEAR = 0.1;

  Raster luma() {
    return channels.get(0);
  }

  int width() {
    return luma().width();
  }

  int height() {
    return luma().height();
  }

  /** Whether the pixel of this index is neither left out nor transparent. */
  boolean shows(int index) {
    return (mask == null || mask.at(index) > 0)
        && (alpha == null || alpha.at(index) >= CLEAR * Raster.WHITE);
  }

  Picture cropped(Box box) {
    return new Picture(
        channels.stream().map(channel -> channel.cropped(box)).collect(Collectors.toList()),
        alpha == null ? null : alpha.cropped(box),
        mask == null ? null : mask.cropped(box));
  }

  /** One channel, with this tone behind what is transparent. */
  Raster laidOn(int ground, int channel) {
    Raster art = channels.get(channel);
    if (alpha == null) {
      return art;
    }
    Raster image = new Raster(width(), height());
    for (int i = 0; i < image.area(); i++) {
      image.values()[i] = (byte) (ground + (art.at(i) - ground) * alpha.at(i) / Raster.WHITE);
    }
    return image;
  }

  /** White where pixels count and are opaque. */
  Raster solid() {
    Raster solid = new Raster(width(), height());
    for (int i = 0; i < solid.area(); i++) {
      solid.values()[i] =
          (byte) (shows(i) && (alpha == null || alpha.at(i) == Raster.WHITE) ? Raster.WHITE : 0);
    }
    return solid;
  }
}
