package org.tiepoint.data.internal;

/** Floats, row after row. */
public final class FloatRows extends Rows {
  private final float[] values;

  /** Takes ownership of the array. */
  public FloatRows(int rows, int width, float[] values) {
    super(Type.FLOAT, rows, width);
    this.values = values;
  }

  /** Keeps the rows as bytes if all are whole numbers from 0 to 255, as SIFT's are. */
  public static Rows read(int rows, int width, Source<float[]> source) {
    Limits.checkShape(rows, width);
    int step = rowsPerBuffer(rows, width);
    float[] buffer = new float[step * width];
    byte[] narrowed = new byte[buffer.length];
    ByteRows bytes = new ByteRows(Type.FLOAT, rows, width);
    for (int first = 0; first < rows; first += step) {
      int count = Math.min(step, rows - first);
      source.read(first, count, buffer);
      if (!narrow(buffer, narrowed, count * width)) {
        return readWide(rows, width, source, buffer);
      }
      bytes.put(first, count, narrowed);
    }
    return bytes;
  }

  /**
   * Spoils the values. Adding 2^23 leaves a whole number in the low bits, and any fraction that it
   * rounds away is blown up to show in the high ones. So is the reciprocal of minus zero. Unlike a
   * cast, this loop becomes SIMD.
   */
  private static boolean narrow(float[] values, byte[] into, int count) {
    for (int i = 0; i < count; i++) {
      float lifted = values[i] + 0x1p23f;
      float fraction = Math.abs(lifted - 0x1p23f - values[i]);
      values[i] = lifted + fraction * 0x1p127f * 0x1p127f + Math.min(0, 1 / values[i]);
    }
    int changedBits = 0;
    for (int i = 0; i < count; i++) {
      int bits = Float.floatToRawIntBits(values[i]) ^ Float.floatToRawIntBits(0x1p23f);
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
