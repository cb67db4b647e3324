package org.tiepoint.cli.internal.sfm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import org.tiepoint.match.Keypoints;

/**
 * Keypoints as COLMAP stores them: x and y, and then nothing, or a scale and an orientation, or the
 * 2 x 2 matrix of an affine shape.
 */
final class ColmapKeypoints {
  private ColmapKeypoints() {}

  static byte[] encode(float[] fields) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * fields.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(fields);
    return bytes.array();
  }

  static Keypoints decode(byte[] bytes, int count, String image) {
    int fields = count == 0 ? 0 : bytes.length / Float.BYTES / count;
    if (count > 0 && fields != 2 && fields != 4 && fields != 6) {
      throw new IllegalArgumentException(
          "the %d keypoints of %s take %d bytes, but each must be 2, 4 or 6 floats"
              .formatted(count, image, bytes.length));
    }
    FloatBuffer values = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    float[] xy = new float[2 * count];
    float[] angles = new float[count];
    float[] diameters = new float[count];
    float[] shape = new float[4];
    for (int i = 0; i < count; i++) {
      values.get(xy, 2 * i, 2).get(shape, 0, fields - 2);
      boolean affine = fields == 6;
      double radians = affine ? StrictMath.atan2(shape[2], shape[0]) : shape[1];
      double scale =
          affine ? Math.sqrt(Math.abs(shape[0] * shape[3] - shape[1] * shape[2])) : shape[0];
      angles[i] = (float) Math.toDegrees(radians);
      diameters[i] = (float) (2 * scale);
    }
    return Keypoints.of(xy, angles, new int[count]).withDiameters(diameters);
  }
}
