package org.tiepoint.cli.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tiepoint.internal.Internals;

/** NumPy's .npy, versions 1 to 3: a magic, a Python dictionary, then the values. */
public final class Npy {
  private static final String MAGIC = "\223NUMPY";
  private static final int MAX_HEADER = 65_535;
  private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|=]\\w+)'");
  private static final Pattern ORDER = Pattern.compile("'fortran_order':\\s*(True|False)");
  private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\(([\\d\\s,L]*)\\)");
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private Npy() {}

  static Matrix parse(ByteBuffer content) throws IOException {
    String header = header(content);
    String type = field(TYPE, header, "plain number type");
    boolean byColumn = field(ORDER, header, "order").equals("True");
    long[] shape = shape(field(SHAPE, header, "shape"));
    if (shape[0] == 0 || shape[1] == 0) {
      return Matrix.EMPTY;
    }
    Internals.checkShape(Math.max(shape[0], shape[1]), Math.min(shape[0], shape[1]));
    int rows = (int) shape[0];
    int width = (int) shape[1];
    ByteBuffer data =
        content
            .slice()
            .order(type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    IntToDoubleFunction values = values(type.substring(1), data);
    long expected = (long) rows * width * Integer.parseInt(type.substring(2));
    if (data.limit() != expected) {
      throw new IOException(
          "its shape needs " + expected + " bytes of values, but it has " + data.limit());
    }
    return Matrix.of(
        rows,
        width,
        switch (type.substring(1)) {
          case "u1" -> Matrix.Storage.BYTES;
          case "i1" -> Matrix.Storage.SIGNED_BYTES;
          case "f2", "f4", "f8" -> Matrix.Storage.FLOATS;
          default -> Matrix.Storage.INTEGERS;
        },
        (row, column) ->
            (float) values.applyAsDouble(byColumn ? column * rows + row : row * width + column));
  }

  /** Writes a table as float64, which holds every int and float exactly. */
  public static void write(List<Number[]> rows, int width, OutputStream out) throws IOException {
    String fields =
        "{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows.size() + ", " + width + "), }";
    // Spaces align the values, here at byte 128.
    int length = 118;
    String header = fields + " ".repeat(length - 1 - fields.length()) + "\n";
    out.write((MAGIC + "\1\0" + (char) length + "\0" + header).getBytes(ISO_8859_1));
    ByteBuffer values = ByteBuffer.allocate(width * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (Number[] row : rows) {
      for (Number value : row) {
        values.putDouble(value.doubleValue());
      }
      out.write(values.clear().array());
    }
  }

  /** Leaves the buffer at the first value. */
  private static String header(ByteBuffer content) throws IOException {
    content.order(ByteOrder.LITTLE_ENDIAN);
    if (content.limit() < 12 || !text(content, MAGIC.length()).equals(MAGIC)) {
      throw new IOException("it is not a NumPy .npy file");
    }
    int version = content.getChar() & 0xFF;
    if (version < 1 || version > 3) {
      throw new IOException("it has .npy version " + version + ", but only 1 to 3 are read");
    }
    int length = version == 1 ? content.getChar() : content.getInt();
    if (length < 0 || length > Math.min(MAX_HEADER, content.remaining())) {
      throw new IOException("its header is cut short or damaged");
    }
    return text(content, length).replace('"', '\'');
  }

  private static String text(ByteBuffer content, int length) {
    byte[] bytes = new byte[length];
    content.get(bytes);
    return new String(bytes, ISO_8859_1);
  }

  private static String field(Pattern pattern, String header, String what) throws IOException {
    Matcher found = pattern.matcher(header);
    if (!found.find()) {
      throw new IOException("its header states no " + what);
    }
    return found.group(1);
  }

  /** Drops an axis of one, as networks have for the batch and OpenCV has before x and y. */
  private static long[] shape(String text) throws IOException {
    long[] sides =
        NUMBER.matcher(text).results().map(MatchResult::group).mapToLong(Long::parseLong).toArray();
    if (sides.length == 3 && (sides[0] == 1 || sides[1] == 1)) {
      return new long[] {sides[0] * sides[1], sides[2]};
    } else if (sides.length == 3 && sides[2] == 1) {
      return Arrays.copyOf(sides, 2);
    } else if (sides.length != 2 && !Arrays.equals(sides, new long[] {0})) {
      throw new IOException("its shape is (" + text + "), but must be (rows, width)");
    }
    return sides;
  }

  private static IntToDoubleFunction values(String type, ByteBuffer data) throws IOException {
    return switch (type) {
      case "f2" -> i -> half(data.getChar(2 * i));
      case "f4" -> i -> data.getFloat(4 * i);
      case "f8" -> i -> data.getDouble(8 * i);
      case "u1" -> i -> Byte.toUnsignedInt(data.get(i));
      case "u2" -> i -> data.getChar(2 * i);
      case "i1" -> i -> data.get(i);
      case "i2" -> i -> data.getShort(2 * i);
      case "i4" -> i -> data.getInt(4 * i);
      case "i8" -> i -> (double) data.getLong(8 * i);
      default ->
          throw new IOException(
              "its type is " + type + "; save float32, or uint8 (for bits, from numpy.packbits)");
    };
  }

  /** Java 17 lacks {@code Float.float16ToFloat}. */
  private static double half(int bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return bits >= 0x8000 ? -size : size;
  }
}
