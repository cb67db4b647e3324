package org.tiepoint.data.internal;

import java.util.Arrays;

/** Floats, row after row. */
public final class FloatRows extends Rows {
  private static final int BUFFER_VALUES = 1 << 12;

  /** Adding this rounds a float, and leaves the whole number in its low bits. */
  private static final float LIFT = 0x1p23f;

  private static final int LIFT_BITS = Float.floatToRawIntBits(LIFT);

  private final float[] values;

  /** Takes ownership of the array. */
  public FloatRows(int rows, int width, float[] values) {
    super(Type.FLOAT, rows, width);
    this.values = values;
  }

  /** Keeps the rows as bytes if all are whole numbers from 0 to 255, as SIFT's are. */
  public static Rows read(int rows, int width, Source<float[]> source) {
    Limits.checkShape(rows, width);
    int step = rowsPerBuffer(rows, width, BUFFER_VALUES);
    float[] buffer = new float[step * width];
    float[] lifted = new float[buffer.length];
    byte[] narrowed = new byte[buffer.length];
    ByteRows bytes = new ByteRows(Type.FLOAT, rows, width);
    for (int first = 0; first < rows; first += step) {
      int count = Math.min(step, rows - first);
      source.read(first, count, buffer);
      if (!narrow(buffer, lifted, narrowed, count * width)) {
        return readWide(rows, width, source, buffer);
      }
      bytes.put(first, count, narrowed);
    }
    return bytes;
  }

  /** A cast is slow, and does not become SIMD. Sums do, and so does the comparison of arrays. */
  private static boolean narrow(float[] values, float[] lifted, byte[] into, int count) {
    add(values, LIFT, lifted, count);
    boolean inRange = keepLowBytes(lifted, into, count);
    add(lifted, -LIFT, lifted, count);
    // Android 8 compares only whole arrays.
    System.arraycopy(values, count, lifted, count, values.length - count);
    return inRange && Arrays.equals(values, lifted);
  }

  private static void add(float[] values, float term, float[] sums, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] = values[i] + term;
    }
  }

  private static boolean keepLowBytes(float[] lifted, byte[] into, int count) {
    int changedBits = 0;
    for (int i = 0; i < count; i++) {
      int bits = Float.floatToRawIntBits(lifted[i]) ^ LIFT_BITS;
      into[i] = (byte) bits;
      changedBits |= bits;
    }
    return changedBits >>> Byte.SIZE == 0;
  }

  private static Rows readWide(int rows, int width, Source<float[]> source, float[] buffer) {
    float[] values = new float[rows * width];
    int step = buffer.length / width;
    for (int first = 0; first < rows; first += step) {
      int count = Math.min(step, rows - first);
      source.read(first, count, buffer);
      System.arraycopy(buffer, 0, values, first * width, count * width);
    }
    return new FloatRows(rows, width, values);
  }

  public float[] values() {
    return values;
  }

  public boolean isFinite(int row) {
    for (int i = row * width(); i < (row + 1) * width(); i++) {
      if (!Float.isFinite(values[i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void copyRow(int row, float[] into, int at) {
    System.arraycopy(values, row * width(), into, at, width());
  }

  @Override
  public long sizeInBytes() {
    return (long) values.length * Float.BYTES;
  }

  @Override
  Rows blank(int count) {
    return new FloatRows(count, width(), new float[count * width()]);
  }

  @Override
  void copy(int from, int count, Rows target, int at) {
    System.arraycopy(
        values, from * width(), ((FloatRows) target).values, at * width(), count * width());
  }
}
