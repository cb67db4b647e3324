package org.tiepoint.compat.internal.find;

import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.find.Vision.SiftSettings;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/** The finder's own detector. */
final class SiftDetection {
  private static final SiftSettings USUAL = new SiftSettings(3, 0.04, 10, 1.6);

  /** These also find the thin strokes of small text. */
  private static final SiftSettings FINE = new SiftSettings(5, 0.03, 20, 1.0);

  /** SIFT takes 240 bytes a pixel outside the heap, so a larger image is shrunk for it. */
  private static final double MOST_PIXELS = 16e6;

  /** OpenCV's pyramids fail on less, and no descriptor's patch fits. */
  private static final int LEAST_SIDE = 16;

  private SiftDetection() {}

  static Features detect(Vision<?> vision, Raster image, @Nullable Raster mask, boolean fine) {
    SiftSettings settings = fine ? FINE : USUAL;
    double factor = Math.min(1, Math.sqrt(MOST_PIXELS / image.area()));
    int width = (int) (factor * image.width());
    int height = (int) (factor * image.height());
    if (Math.min(width, height) < LEAST_SIDE) {
      return Features.of(Descriptors.ofFloats(new float[0], 128), Keypoints.of(new float[0]));
    } else if (factor == 1) {
      return vision.sift(image, mask, settings);
    }
    Raster kept = mask == null ? null : vision.resized(mask, width, height).atLeast(Raster.WHITE);
    Features small = vision.sift(vision.resized(image, width, height), kept, settings);
    Keypoints points = small.keypoints().get();
    float[] xy = new float[2 * points.size()];
    float[] angles = new float[points.size()];
    int[] octaves = new int[points.size()];
    float[] diameters = new float[points.size()];
    for (int i = 0; i < angles.length; i++) {
      xy[2 * i] = (points.x(i) + 0.5f) * image.width() / width - 0.5f;
      xy[2 * i + 1] = (points.y(i) + 0.5f) * image.height() / height - 0.5f;
      angles[i] = points.angle(i);
      octaves[i] = points.octave(i);
      diameters[i] = points.diameter(i) * image.width() / width;
    }
    return Features.of(
        small.descriptors(), Keypoints.of(xy, angles, octaves).withDiameters(diameters));
  }
}
