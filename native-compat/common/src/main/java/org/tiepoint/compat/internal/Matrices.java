package org.tiepoint.compat.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.IntUnaryOperator;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Keypoints;

/** Copies between a binding's matrices and core's types. */
public final class Matrices {
  /** No binary descriptor of OpenCV has more bytes than BRISK and FREAK. */
  private static final int WIDEST_BITS = 64;

  private static final int SIFT_WIDTH = 128;

  /** Bytes of random bits deviate by 74. Those of SIFT, whose length is 512, by 45 at most. */
  private static final int LEAST_DEVIATION_OF_BITS = 58;

  private static final int SAMPLED_ROWS = 16;

  private Matrices() {}

  /** Bytes are bits, unless they are like byte SIFT. A spec's metric overrules either. */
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
    if (floats) {
      return binding.floatRows(matrix, shape);
    }
    Internals.checkShape(shape.rows(), shape.columns());
    Descriptors.Source<byte[]> bytes = binding.bytes(matrix);
    Descriptors.Type type =
        holdsNumbers(bytes, shape) ? Descriptors.Type.BYTE : Descriptors.Type.BITS;
    return Descriptors.fromBytes(type, shape.rows(), shape.columns(), bytes);
  }

  /** Rows of zeros, as SIFT gives for a flat patch, tell nothing and are passed over. */
  private static boolean holdsNumbers(Descriptors.Source<byte[]> bytes, Binding.Shape shape) {
    if (shape.columns() <= WIDEST_BITS) {
      return false;
    }
    byte[] row = new byte[shape.columns()];
    int sampled = Math.min(SAMPLED_ROWS, shape.rows());
    int votes = 0;
    for (int i = 0; i < sampled; i++) {
      bytes.read((int) ((long) i * shape.rows() / sampled), 1, row);
      double deviation = deviation(row);
      votes += deviation == 0 ? 0 : deviation < LEAST_DEVIATION_OF_BITS ? 1 : -1;
    }
    return votes > 0 || (votes == 0 && shape.columns() == SIFT_WIDTH);
  }

  private static double deviation(byte[] row) {
    double sum = 0, squares = 0;
    for (byte signed : row) {
      int value = Byte.toUnsignedInt(signed);
      sum += value;
      squares += value * value;
    }
    return Math.sqrt(squares * row.length - sum * sum) / row.length;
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
