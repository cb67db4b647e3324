package org.tiepoint.data.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** Writes little-endian values and length-prefixed arrays, under a running CRC-32C. */
public final class Output {
  private interface Slice {
    void put(int from, int count);
  }

  private final OutputStream stream;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
  private final Checksum checksum = Crc32c.fastest();
  private long flushed;

  public Output(OutputStream stream) {
    this.stream = stream;
  }

  /** An output that keeps nothing but its size. */
  public static Output counting() {
    return new Output(
        new OutputStream() {
          @Override
          public void write(int value) {}

          @Override
          public void write(byte[] bytes, int from, int count) {}
        });
  }

  public long size() {
    return flushed + buffer.position();
  }

  public void writeInt(int value) {
    if (buffer.remaining() < Integer.BYTES) {
      flush();
    }
    buffer.putInt(value);
  }

  public void writeBoolean(boolean value) {
    writeInt(value ? 1 : 0);
  }

  public void writeFloat(float value) {
    writeInt(Float.floatToRawIntBits(value));
  }

  public void writeString(String value) {
    writeBytes(value.getBytes(UTF_8));
  }

  public void writeOptional(@Nullable String value) {
    writeBoolean(value != null);
    if (value != null) {
      writeString(value);
    }
  }

  public void writeBytes(byte[] values) {
    writeArray(values.length, 1, (from, count) -> buffer.slice().put(values, from, count));
  }

  public void writeInts(int[] values) {
    writeArray(values.length, 4, (from, count) -> buffer.asIntBuffer().put(values, from, count));
  }

  public void writeFloats(float[] values) {
    writeArray(values.length, 4, (from, count) -> buffer.asFloatBuffer().put(values, from, count));
  }

  public void writeLongs(long[] values) {
    writeArray(values.length, 8, (from, count) -> buffer.asLongBuffer().put(values, from, count));
  }

  /** Appends the checksum of all that came before. */
  public void finish() {
    flush();
    writeInt((int) checksum.getValue());
    flush();
  }

  private void writeArray(int length, int itemBytes, Slice slice) {
    writeInt(length);
    for (int from = 0; from < length; ) {
      if (buffer.remaining() < itemBytes) {
        flush();
      }
      int count = Math.min(length - from, buffer.remaining() / itemBytes);
      slice.put(from, count);
      moveTo(buffer.position() + count * itemBytes);
      from += count;
    }
  }

  private void flush() {
    try {
      stream.write(buffer.array(), 0, buffer.position());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    checksum.update(buffer.array(), 0, buffer.position());
    flushed += buffer.position();
    moveTo(0);
  }

  /** Android 8 has this method on {@code Buffer} alone. */
  private void moveTo(int position) {
    ((Buffer) buffer).position(position);
  }
}
