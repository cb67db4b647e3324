package org.tiepoint.data;

import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.data.internal.Limits;

/**
 * Immutable rows of equal width, one per feature. Every factory copies its input. Obtain instances
 * from the factories: other implementations are refused.
 */
public interface Descriptors {
  /** What the values of a row are. */
  enum Type {
    /** 32-bit floats, as from SIFT, SURF, KAZE or a network. Compared by L2 by default. */
    FLOAT,
    /** Unsigned bytes, as from byte SIFT. Compared by L2 by default. */
    BYTE,
    /** Bits, eight to a byte, as from ORB, BRISK or AKAZE. Compared by Hamming by default. */
    BITS
  }

  /** Rows of {@code width} floats, one after another. */
  static Descriptors ofFloats(float[] values, int width) {
    return FloatRows.read(
        Limits.rowsIn(values.length, width),
        width,
        (first, count, into) -> System.arraycopy(values, first * width, into, 0, count * width));
  }

  /** Rows of {@code width} unsigned bytes, one after another. */
  static Descriptors ofBytes(byte[] values, int width) {
    return ByteRows.of(Type.BYTE, values, width);
  }

  /** Binary rows of {@code width} bytes, one after another. */
  static Descriptors ofBits(byte[] values, int width) {
    return ByteRows.of(Type.BITS, values, width);
  }

  /** The type that the rows were given as. */
  Type type();

  /** The number of descriptors. */
  int rows();

  /** Floats or bytes per row. */
  int width();

  /** A copy of all values; bytes come as 0 to 255. */
  float[] toFloats();

  /** A copy of all values of {@code BYTE} or {@code BITS} rows. */
  byte[] toBytes();

  /**
   * RootSIFT (Arandjelović and Zisserman, 2012): the square root of each row divided by its sum.
   * Rows of zeros stay zero.
   */
  Descriptors rootSift();
}
