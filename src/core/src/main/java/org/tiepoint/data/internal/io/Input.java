package org.tiepoint.data.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Limits;

/**
 * Reads what {@link Output} wrote. No array is allocated that the rest of the stream could not
 * fill. Content that makes no sense raises {@link IllegalArgumentException}.
 */
public final class Input {
  /** Stands for the expected length where any length will do. */
  public static final int ANY = -1;

  private interface Slice {
    void get(int from, int count);
  }

  private final DataInputStream stream;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
  private final Checksum checksum = Crc32c.fastest();
  private long remaining;

  public Input(InputStream stream, long size) {
    this.stream = new DataInputStream(stream);
    this.remaining = size;
  }

  public static void check(boolean holds, String what) {
    if (!holds) {
      throw new IllegalArgumentException("invalid " + what);
    }
  }

  public int readInt() {
    fill(Integer.BYTES);
    return buffer.getInt(0);
  }

  public int readInt(int min, int max, String what) {
    int value = readInt();
    check(value >= min && value <= max, what);
    return value;
  }

  /** A number of items to follow, each of at least {@code itemBytes}. */
  public int readCount(int itemBytes) {
    int count = readInt(0, Limits.MAX_VALUES, "length");
    require((long) count * itemBytes);
    return count;
  }

  public boolean readBoolean() {
    return readInt(0, 1, "flag") == 1;
  }

  public float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  public String readString() {
    return new String(readBytes(ANY), UTF_8);
  }

  public @Nullable String readOptional() {
    return readBoolean() ? readString() : null;
  }

  public byte[] readBytes(int length) {
    byte[] values = new byte[readLength(length, 1)];
    readArray(values.length, 1, (from, count) -> buffer.slice().get(values, from, count));
    return values;
  }

  public int[] readInts(int length) {
    int[] values = new int[readLength(length, 4)];
    readArray(values.length, 4, (from, count) -> buffer.asIntBuffer().get(values, from, count));
    return values;
  }

  /** Numbers from 0 to below {@code bound}. */
  public int[] readIds(int length, int bound) {
    int[] ids = readInts(length);
    for (int id : ids) {
      check(id >= 0 && id < bound, "row or node number");
    }
    return ids;
  }

  public float[] readFloats(int length) {
    float[] values = new float[readLength(length, 4)];
    readArray(values.length, 4, (from, count) -> buffer.asFloatBuffer().get(values, from, count));
    return values;
  }

  public long[] readLongs(int length) {
    long[] values = new long[readLength(length, 8)];
    readArray(values.length, 8, (from, count) -> buffer.asLongBuffer().get(values, from, count));
    return values;
  }

  /** Checks the checksum, and that nothing follows it. */
  public void finish() {
    int computed = (int) checksum.getValue();
    if (readInt() != computed) {
      throw new IllegalArgumentException("the checksum does not match");
    }
    if (remaining != 0) {
      throw new IllegalArgumentException(remaining + " bytes follow its end");
    }
  }

  private int readLength(int expected, int itemBytes) {
    int length = readCount(itemBytes);
    check(expected == ANY || length == expected, "length");
    return length;
  }

  private void readArray(int length, int itemBytes, Slice slice) {
    for (int from = 0; from < length; ) {
      int count = Math.min(length - from, buffer.capacity() / itemBytes);
      fill(count * itemBytes);
      slice.get(from, count);
      from += count;
    }
  }

  private void require(long bytes) {
    if (bytes > remaining) {
      throw new IllegalArgumentException(
          "truncated, or a length is wrong: "
              + bytes
              + " bytes are needed where "
              + remaining
              + " remain");
    }
  }

  private void fill(int bytes) {
    require(bytes);
    try {
      stream.readFully(buffer.array(), 0, bytes);
    } catch (EOFException e) {
      throw new IllegalArgumentException("truncated", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    checksum.update(buffer.array(), 0, bytes);
    remaining -= bytes;
  }
}
