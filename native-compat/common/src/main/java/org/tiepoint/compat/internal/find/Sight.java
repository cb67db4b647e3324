package org.tiepoint.compat.internal.find;

/**
 * A scene, ready for one search.
 *
 * @param pattern the channel that shows the object's pattern
 * @param pyramid of that channel
 * @param isScreen whether a program drew most of it
 */
record Sight(Picture picture, Raster pattern, Pyramid pyramid, boolean isScreen) {
  static Sight of(Vision<?> vision, Picture scene, int channel) {
    Raster pattern = scene.channels().get(channel < scene.channels().size() ? channel : 0);
    return new Sight(scene, pattern, new Pyramid(vision, pattern), Flatness.isDrawn(scene.luma()));
  }
}
