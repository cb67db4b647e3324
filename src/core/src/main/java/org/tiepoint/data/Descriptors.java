package org.tiepoint.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;

/**
 * Immutable rows of equal width, one per feature. Every factory copies its input. Obtain instances
 * from the factories: other implementations are refused.
 */
public interface Descriptors {
  /** The most floats or bytes that a row may have. */
  int MAX_WIDTH = Limits.MAX_WIDTH;

  /** What the values of a row are. */
  enum Type {
    /** 32-bit floats, as from SIFT, SURF, KAZE or a network. Compared by L2 by default. */
    FLOAT,
    /** Unsigned bytes, as from byte SIFT. Compared by L2 by default. */
    BYTE,
    /** Bits, eight to a byte, as from ORB, BRISK or AKAZE. Compared by Hamming by default. */
    BITS
  }

  /**
   * Hands over rows from where they lie, such as a file or native memory, a few at a time.
   *
   * @param <A> {@code float[]} or {@code byte[]}
   */
  @FunctionalInterface
  interface Source<A> {
    /**
     * Copies {@code count} rows from {@code firstRow} on to the start of {@code into}, which may be
     * longer. A row may be asked for twice.
     */
    void read(int firstRow, int count, A into);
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

  /** Rows of floats, with no array of them all in between. */
  static Descriptors fromFloats(int rows, int width, Source<float[]> source) {
    return FloatRows.read(rows, width, source);
  }

  /**
   * Rows of bytes, with no array of them all in between.
   *
   * @param type what the bytes are; {@code FLOAT} takes each as a number from 0 to 255
   */
  static Descriptors fromBytes(Type type, int rows, int width, Source<byte[]> source) {
    return ByteRows.read(requireNonNull(type, "type"), rows, width, source);
  }

  /**
   * The rows of one or more parts, in order. Parts that have rows must agree in width, and be all
   * floats or all bytes; the first of them gives the type.
   */
  static Descriptors concat(List<? extends Descriptors> parts) {
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("there must be at least one part to join");
    }
    List<Rows> filled = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Rows part = Rows.of(parts.get(i));
      if (part.rows() > 0) {
        filled.add(part);
        part.checkComparable("part " + i, filled.get(0), "an earlier part");
      }
    }
    return filled.isEmpty() ? parts.get(0) : Rows.concat(filled);
  }

  /** The type that the rows were given as. */
  Type type();

  /** The number of descriptors. */
  int rows();

  /** Floats or bytes per row. */
  int width();

  /** These rows, in this order. A row may be named more than once. */
  default Descriptors select(int[] rows) {
    return Rows.of(this).select(rows);
  }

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
