package org.tiepoint.compat.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.IntUnaryOperator;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Keypoints;

/** Copies between a binding's matrices and core's types. */
public final class Matrices {
  private Matrices() {}

  /** Bytes are taken as bits; a spec's metric can still compare them as numbers. */
  public static <M> Descriptors descriptors(Binding<M> binding, M matrix, String name) {
    Binding.Shape shape = binding.shape(requireNonNull(matrix, name));
    boolean floats = shape.type() == Binding.CV_32F;
    if (shape.isEmpty()) {
      int width = Math.max(1, Math.min(Descriptors.MAX_WIDTH, shape.columns()));
      return floats
          ? Descriptors.ofFloats(new float[0], width)
          : Descriptors.ofBits(new byte[0], width);
    } else if (shape.rows() < 0 || (!floats && shape.type() != Binding.CV_8U)) {
      throw new IllegalArgumentException(
          name + " must be rows of CV_32F or CV_8U with one channel, but is " + shape);
    }
    checkRows(binding, shape.rows(), name);
    return floats
        ? binding.floatRows(matrix, shape)
        : Descriptors.fromBytes(
            Descriptors.Type.BITS, shape.rows(), shape.columns(), binding.bytes(matrix));
  }

  static void checkRows(Binding<?> binding, int rows, String name) {
    if (rows > binding.maxIndexCount()) {
      throw new IllegalArgumentException(
          name
              + " has "
              + rows
              + " rows, but a MatOfDMatch holds its indices as floats, which limits them to "
              + binding.maxIndexCount()
              + " (2^24); split it into several images");
    }
  }

  public static <M> M matrix(Binding<M> binding, Descriptors descriptors) {
    return descriptors.type() == Descriptors.Type.FLOAT
        ? binding.floatMatrix(descriptors.rows(), descriptors.width(), descriptors.toFloats())
        : binding.byteMatrix(descriptors.rows(), descriptors.width(), descriptors.toBytes());
  }

  /**
   * From the seven fields of each of OpenCV's keypoints: x, y, size, angle, response, octave,
   * class.
   */
  public static Keypoints keypoints(float[] fields, IntUnaryOperator octaveAt) {
    int count = fields.length / 7;
    float[] xy = new float[2 * count];
    float[] angles = new float[count];
    int[] octaves = new int[count];
    float[] diameters = new float[count];
    for (int i = 0; i < count; i++) {
      xy[2 * i] = fields[7 * i];
      xy[2 * i + 1] = fields[7 * i + 1];
      diameters[i] = fields[7 * i + 2];
      angles[i] = fields[7 * i + 3];
      // SIFT packs the layer and more above a signed byte.
      octaves[i] = (byte) octaveAt.applyAsInt(7 * i + 5);
    }
    return Keypoints.of(xy, angles, octaves).withDiameters(diameters);
  }
}
