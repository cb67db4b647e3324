package org.tiepoint.cli.internal.sfm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import org.tiepoint.data.Descriptors;

/** The kinds of descriptor in a COLMAP database, which keeps each as rows of bytes. */
enum FeatureType {
  SIFT,
  /** Since COLMAP 4. Four bytes are one float. */
  ALIKED;

  private static final int MAX_ALIKED_BYTES = 2048;
  private static final int SAMPLED_ROWS = 15;

  /** By COLMAP's FeatureExtractorType, where -1 is undefined and ALIKED has two networks. */
  static Optional<FeatureType> of(long number) {
    return number <= 0 ? Optional.of(SIFT) : number <= 2 ? Optional.of(ALIKED) : Optional.empty();
  }

  boolean allows(long bytesPerRow) {
    return this == SIFT
        ? bytesPerRow == ColmapRules.WIDTH
        : bytesPerRow > 0 && bytesPerRow <= MAX_ALIKED_BYTES && bytesPerRow % Float.BYTES == 0;
  }

  Descriptors decode(byte[] values, int bytesPerRow) {
    if (this == SIFT) {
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

  /** The median length of a few of at least one row of SIFT. */
  static double siftLength(byte[] values) {
    int rows = values.length / ColmapRules.WIDTH;
    int[] squares = new int[SAMPLED_ROWS];
    for (int sample = 0; sample < SAMPLED_ROWS; sample++) {
      int from = sample * rows / SAMPLED_ROWS * ColmapRules.WIDTH;
      for (int i = from; i < from + ColmapRules.WIDTH; i++) {
        squares[sample] += Byte.toUnsignedInt(values[i]) * Byte.toUnsignedInt(values[i]);
      }
    }
    Arrays.sort(squares);
    return Math.sqrt(squares[SAMPLED_ROWS / 2]);
  }
}
