package org.tiepoint.data.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Bytes or bits in little-endian 64-bit words. Each row is padded with zeros to whole words. */
public final class ByteRows extends Rows {
  private static final int BUFFER_VALUES = 1 << 15;

  private final long[] words;

  public ByteRows(Type type, int rows, int width) {
    this(type, rows, width, new long[rows * wordsFor(width)]);
  }

  ByteRows(Type type, int rows, int width, long[] words) {
    super(type, rows, width);
    this.words = words;
  }

  public static ByteRows of(Type type, byte[] values, int width) {
    int rows = Limits.rowsIn(values.length, width);
    Limits.checkShape(rows, width);
    ByteRows bytes = new ByteRows(type, rows, width);
    bytes.put(0, rows, values);
    return bytes;
  }

  public static ByteRows read(Type type, int rows, int width, Source<byte[]> source) {
    Limits.checkShape(rows, width);
    int step = rowsPerBuffer(rows, width, BUFFER_VALUES);
    byte[] buffer = new byte[step * width];
    ByteRows bytes = new ByteRows(type, rows, width);
    for (int first = 0; first < rows; first += step) {
      int count = Math.min(step, rows - first);
      source.read(first, count, buffer);
      bytes.put(first, count, buffer);
    }
    return bytes;
  }

  static int wordsFor(int width) {
    return (width + Long.BYTES - 1) / Long.BYTES;
  }

  void put(int firstRow, int count, byte[] values) {
    int stride = stride();
    if (width() % Long.BYTES == 0) {
      ByteBuffer.wrap(values)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(words, firstRow * stride, count * stride);
      return;
    }
    for (int row = 0; row < count; row++) {
      for (int i = 0; i < width(); i++) {
        words[(firstRow + row) * stride + (i >> 3)] |=
            (values[row * width() + i] & 0xFFL) << (8 * i);
      }
    }
  }

  public byte[] unpack() {
    byte[] values = new byte[rows() * width()];
    for (int row = 0; row < rows(); row++) {
      for (int i = 0; i < width(); i++) {
        values[row * width() + i] = (byte) (words[row * stride() + (i >> 3)] >>> (8 * i));
      }
    }
    return values;
  }

  public long[] words() {
    return words;
  }

  /** Words per row. */
  public int stride() {
    return wordsFor(width());
  }

  @Override
  public void copyRow(int row, float[] into, int at) {
    int start = row * stride();
    int whole = width() & -Long.BYTES;
    for (int i = 0; i < whole; i += Long.BYTES) {
      long word = words[start + (i >> 3)];
      for (int b = 0; b < Long.BYTES; b++) {
        into[at + i + b] = (float) ((int) (word >>> (8 * b)) & 0xFF);
      }
    }
    for (int i = whole; i < width(); i++) {
      into[at + i] = (float) ((int) (words[start + (i >> 3)] >>> (8 * i)) & 0xFF);
    }
  }

  @Override
  public long sizeInBytes() {
    return (long) words.length * Long.BYTES;
  }

  @Override
  Rows blank(int count) {
    return new ByteRows(type(), count, width());
  }

  @Override
  void copy(int from, int count, Rows target, int at) {
    System.arraycopy(
        words, from * stride(), ((ByteRows) target).words, at * stride(), count * stride());
  }
}
