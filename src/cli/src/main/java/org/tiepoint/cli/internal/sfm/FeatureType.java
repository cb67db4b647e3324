package org.tiepoint.cli.internal.sfm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.tiepoint.data.Descriptors;

/** The kinds of descriptor in a COLMAP database, which keeps each as rows of bytes. */
enum FeatureType {
  SIFT,
  /** Since COLMAP 4. Four bytes are one float. */
  ALIKED;

  private static final int MAX_ALIKED_BYTES = 2048;

  /** Rounding to bytes moves a length by 2 or 3. */
  private static final int LENGTH_TOLERANCE = 12;

  /** By COLMAP's FeatureExtractorType, where -1 is undefined and ALIKED has two networks. */
  static Optional<FeatureType> of(long number) {
    return number <= 0 ? Optional.of(SIFT) : number <= 2 ? Optional.of(ALIKED) : Optional.empty();
  }

  boolean allows(long bytesPerRow) {
    return this == SIFT
        ? bytesPerRow == ColmapRules.WIDTH
        : bytesPerRow > 0 && bytesPerRow <= MAX_ALIKED_BYTES && bytesPerRow % Float.BYTES == 0;
  }

  /** Takes ownership of the values. */
  Descriptors decode(byte[] values, int bytesPerRow) {
    if (this == SIFT) {
      for (int at = 0; at < values.length; at += bytesPerRow) {
        scaleToLength(values, at);
      }
      return Descriptors.ofBytes(values, bytesPerRow);
    }
    int width = bytesPerRow / Float.BYTES;
    // COLMAP's matcher finds nothing in an image with a single feature.
    float[] floats = new float[values.length == bytesPerRow ? 0 : values.length / Float.BYTES];
    ByteBuffer.wrap(values).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(floats);
    for (int at = 0; at < floats.length; at += width) {
      normalize(floats, at, width);
    }
    return Descriptors.ofFloats(floats, width);
  }

  /** Makes the inner product the cosine. A row of zeros becomes NaN, and so matches nothing. */
  private static void normalize(float[] values, int from, int width) {
    double sum = 0;
    for (int i = from; i < from + width; i++) {
      sum += (double) values[i] * values[i];
    }
    float length = (float) Math.sqrt(sum);
    for (int i = from; i < from + width; i++) {
      values[i] /= length;
    }
  }

  /**
   * The angles assume COLMAP's length, which imported SIFT may not have. A row that was cut off at
   * 255 is short for that reason alone.
   */
  private static void scaleToLength(byte[] values, int from) {
    int squares = 0, largest = 0;
    for (int i = from; i < from + ColmapRules.WIDTH; i++) {
      int value = Byte.toUnsignedInt(values[i]);
      squares += value * value;
      largest = Math.max(largest, value);
    }
    double excess = Math.sqrt(squares) - ColmapRules.LENGTH;
    if (excess > LENGTH_TOLERANCE || (excess < -LENGTH_TOLERANCE && largest < 255)) {
      double factor = ColmapRules.LENGTH / Math.sqrt(Math.max(1, squares));
      for (int i = from; i < from + ColmapRules.WIDTH; i++) {
        values[i] = (byte) Math.min(255, Math.round(Byte.toUnsignedInt(values[i]) * factor));
      }
    }
  }
}
