package org.tiepoint.data.internal;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;

/** The storage behind {@link Descriptors}. */
public abstract sealed class Rows implements Descriptors permits FloatRows, ByteRows {

  private final Type type;
  private final int rows;
  private final int width;

  Rows(Type type, int rows, int width) {
    this.type = type;
    this.rows = rows;
    this.width = width;
  }

  public static Rows of(Descriptors descriptors) {
    if (requireNonNull(descriptors, "descriptors") instanceof Rows rows) {
      return rows;
    }
    throw new IllegalArgumentException("descriptors must come from the factories of Descriptors");
  }

  /** Joins at least one part, all of one type and width. */
  public static Rows concat(List<Rows> parts) {
    Rows first = parts.get(0);
    if (parts.size() == 1) {
      return first;
    }
    long total = 0;
    boolean allBytes = true;
    for (Rows part : parts) {
      total += part.rows;
      allBytes &= part instanceof ByteRows;
    }
    Limits.checkShape(total, first.width);
    Rows joined = (allBytes ? first : first.slice(0, 0).asFloats()).blank((int) total);
    int at = 0;
    for (Rows part : parts) {
      (allBytes ? part : part.asFloats()).copy(0, part.rows, joined, at);
      at += part.rows;
    }
    return joined;
  }

  public static Rows read(Input in) {
    int type = in.readInt(0, Type.values().length - 1, "descriptor type");
    int rows = in.readInt();
    int width = in.readInt();
    Limits.checkShape(rows, width);
    if (in.readBoolean()) {
      return new ByteRows(
          Type.values()[type], rows, width, in.readLongs(rows * ByteRows.wordsFor(width)));
    }
    Input.check(type == Type.FLOAT.ordinal(), "descriptor storage");
    return new FloatRows(rows, width, in.readFloats(rows * width));
  }

  public final void write(Output out) {
    out.writeInt(type.ordinal());
    out.writeInt(rows);
    out.writeInt(width);
    out.writeBoolean(this instanceof ByteRows);
    if (this instanceof ByteRows bytes) {
      out.writeLongs(bytes.words());
    } else {
      out.writeFloats(asFloats().values());
    }
  }

  static int rowsPerBuffer(int rows, int width, int bufferValues) {
    return Math.max(1, Math.min(rows, bufferValues / width));
  }

  @Override
  public final Type type() {
    return type;
  }

  @Override
  public final int rows() {
    return rows;
  }

  @Override
  public final int width() {
    return width;
  }

  /** Writes the values of one row to {@code into}, from {@code at} on. */
  public abstract void copyRow(int row, float[] into, int at);

  public abstract long sizeInBytes();

  abstract Rows blank(int count);

  abstract void copy(int from, int count, Rows target, int at);

  public final Rows slice(int from, int count) {
    if (count == rows) {
      return this;
    }
    Rows part = blank(count);
    copy(from, count, part, 0);
    return part;
  }

  @Override
  public final Rows select(int[] ids) {
    Limits.checkShape(ids.length, width);
    Rows chosen = blank(ids.length);
    for (int i = 0; i < ids.length; i++) {
      if (ids[i] < 0 || ids[i] >= rows) {
        throw new IllegalArgumentException("there is no row " + ids[i] + " in " + this);
      }
      copy(ids[i], 1, chosen, i);
    }
    return chosen;
  }

  public final FloatRows asFloats() {
    return this instanceof FloatRows floats ? floats : new FloatRows(rows, width, toFloats());
  }

  @Override
  public final float[] toFloats() {
    float[] values = new float[rows * width];
    for (int row = 0; row < rows; row++) {
      copyRow(row, values, row * width);
    }
    return values;
  }

  @Override
  public final byte[] toBytes() {
    if (type != Type.FLOAT && this instanceof ByteRows bytes) {
      return bytes.unpack();
    }
    throw new IllegalStateException("these descriptors are floats; use toFloats");
  }

  @Override
  public final Descriptors rootSift() {
    float[] values = toFloats();
    for (int at = 0; at < values.length; at += width) {
      double sum = 0;
      for (int i = at; i < at + width; i++) {
        if (values[i] < 0) {
          throw new IllegalArgumentException(
              "RootSIFT needs values of 0 or more, but row " + at / width + " holds " + values[i]);
        }
        sum += values[i];
      }
      for (int i = at; i < at + width && sum != 0; i++) {
        values[i] = (float) Math.sqrt(values[i] / sum);
      }
    }
    return new FloatRows(rows, width, values);
  }

  /** Refuses rows that cannot be compared with these. */
  public final void checkComparable(String name, Rows other, String otherName) {
    if ((type == Type.FLOAT) != (other.type == Type.FLOAT) || width != other.width) {
      throw new IllegalArgumentException(
          "descriptors differ in "
              + (width != other.width ? "width" : "type")
              + ": "
              + name
              + " has "
              + shape()
              + ", but "
              + otherName
              + " has "
              + other.shape());
    }
  }

  private String shape() {
    return width + (type == Type.FLOAT ? " floats (CV_32F)" : " bytes (CV_8U)") + " a row";
  }

  @Override
  public final String toString() {
    return rows + " descriptors of " + shape();
  }
}
