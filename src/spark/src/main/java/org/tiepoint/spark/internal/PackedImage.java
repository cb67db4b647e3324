package org.tiepoint.spark.internal;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/**
 * An image as it travels. Floats that are all whole numbers from 0 to 255 take one byte each. Like
 * all that travels, this is no record, because Spark's Kryo cannot serialize those.
 */
public final class PackedImage implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int KEYPOINT_BYTES = 16;
  private static final int WITH_DIAMETER = KEYPOINT_BYTES + Float.BYTES;
  private static final int MAX_BYTES = 1 << 30;

  public static final StructType SCHEMA =
      new StructType()
          .add("image", LongType, false)
          .add("type", StringType, false)
          .add("rows", IntegerType, false)
          .add("width", IntegerType, false)
          .add("descriptors", BinaryType, false)
          .add("keypoints", BinaryType, true);

  final long id;
  final Descriptors.Type type;
  final int rows;
  final int width;
  private final byte[] values;
  private final byte @Nullable [] keypoints;

  private PackedImage(
      long id,
      Descriptors.Type type,
      int rows,
      int width,
      byte[] values,
      byte @Nullable [] keypoints) {
    this.id = id;
    this.type = type;
    this.rows = rows;
    this.width = width;
    this.values = values;
    this.keypoints = keypoints;
  }

  public static PackedImage of(long id, Features features) {
    Descriptors all = features.descriptors();
    long bytes = (long) all.rows() * all.width() * (Internals.isHeldAsBytes(all) ? 1 : Float.BYTES);
    if (bytes + (long) all.rows() * WITH_DIAMETER > MAX_BYTES) {
      throw new IllegalArgumentException(
          "image " + id + " is beyond the limit of 1 GiB a row; split it into several images");
    }
    return new PackedImage(
        id,
        all.type(),
        all.rows(),
        all.width(),
        pack(all),
        features.keypoints().map(PackedImage::pack).orElse(null));
  }

  public static PackedImage fromRow(Row row) {
    for (int i = 0; i < SCHEMA.size(); i++) {
      if (!SCHEMA.apply(i).nullable() && row.isNullAt(i)) {
        throw new IllegalArgumentException(
            "image " + row.get(0) + " has null in the column " + SCHEMA.apply(i).name());
      }
    }
    try {
      long rows = row.<Number>getAs(2).longValue();
      long width = row.<Number>getAs(3).longValue();
      // OpenCV describes a blank image by a matrix with no rows and no columns.
      width = rows == 0 && width == 0 ? 1 : width;
      Internals.checkShape(rows, width);
      return new PackedImage(
              row.<Number>getAs(0).longValue(),
              type(row.getString(1)),
              (int) rows,
              (int) width,
              (byte[]) row.get(4),
              keypoints(row.size() > 5 ? row.get(5) : null))
          .checked();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("image " + row.get(0) + ": " + e.getMessage(), e);
    }
  }

  private static byte @Nullable [] keypoints(@Nullable Object value) {
    if (value == null || value instanceof byte[]) {
      return (byte[]) value;
    }
    throw new IllegalArgumentException("the column keypoints must be binary or null");
  }

  private static Descriptors.Type type(String name) {
    for (Descriptors.Type type : Descriptors.Type.values()) {
      if (type.name().equalsIgnoreCase(name)) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        "the type must be one of "
            + Arrays.toString(Descriptors.Type.values())
            + ", but is '"
            + name
            + "'");
  }

  private PackedImage checked() {
    long count = (long) rows * width;
    if (values.length != count
        && (type != Descriptors.Type.FLOAT || values.length != count * Float.BYTES)) {
      throw new IllegalArgumentException(
          values.length + " bytes do not make " + rows + " " + new Shape(type, width));
    }
    if (keypoints != null
        && keypoints.length != (long) rows * KEYPOINT_BYTES
        && keypoints.length != (long) rows * WITH_DIAMETER) {
      throw new IllegalArgumentException(
          keypoints.length + " bytes do not make " + rows + " keypoints");
    }
    return this;
  }

  public Row toRow() {
    return RowFactory.create(id, type.name(), rows, width, values, keypoints);
  }

  /** Named by the id, which is how messages and saved shards know the image. */
  public Features features() {
    Descriptors descriptors = descriptors();
    return (keypoints == null
            ? Features.of(descriptors)
            : Features.of(descriptors, unpack(keypoints)))
        .named(Long.toString(id));
  }

  long bytes() {
    return values.length + (keypoints == null ? 0L : keypoints.length);
  }

  /** Some rows, without keypoints. */
  PackedImage slice(int from, int count) {
    int rowBytes = values.length / rows;
    byte[] part = Arrays.copyOfRange(values, from * rowBytes, (from + count) * rowBytes);
    return new PackedImage(id, type, count, width, part, null);
  }

  Descriptors descriptors() {
    return switch (type) {
      case BYTE -> Descriptors.ofBytes(values, width);
      case BITS -> Descriptors.ofBits(values, width);
      case FLOAT ->
          values.length == rows * width
              ? Descriptors.fromBytes(
                  type,
                  rows,
                  width,
                  (first, count, into) ->
                      System.arraycopy(values, first * width, into, 0, count * width))
              : Descriptors.fromFloats(
                  rows,
                  width,
                  (first, count, into) ->
                      buffer(values).asFloatBuffer().get(first * width, into, 0, count * width));
    };
  }

  private static byte[] pack(Descriptors descriptors) {
    if (Internals.isHeldAsBytes(descriptors)) {
      return Internals.heldBytes(descriptors);
    }
    float[] floats = descriptors.toFloats();
    byte[] packed = new byte[floats.length * Float.BYTES];
    buffer(packed).asFloatBuffer().put(floats);
    return packed;
  }

  private static byte[] pack(Keypoints points) {
    byte[] packed =
        new byte[points.size() * (points.hasDiameters() ? WITH_DIAMETER : KEYPOINT_BYTES)];
    ByteBuffer out = buffer(packed);
    for (int i = 0; i < points.size(); i++) {
      out.putFloat(points.x(i)).putFloat(points.y(i)).putFloat(points.angle(i));
      out.putInt(points.octave(i));
      if (points.hasDiameters()) {
        out.putFloat(points.diameter(i));
      }
    }
    return packed;
  }

  private Keypoints unpack(byte[] packed) {
    float[] xy = new float[2 * rows];
    float[] angles = new float[rows];
    int[] octaves = new int[rows];
    float[] diameters = new float[rows];
    boolean hasDiameters = packed.length > rows * KEYPOINT_BYTES;
    ByteBuffer in = buffer(packed);
    for (int i = 0; i < rows; i++) {
      xy[2 * i] = in.getFloat();
      xy[2 * i + 1] = in.getFloat();
      angles[i] = in.getFloat();
      octaves[i] = in.getInt();
      diameters[i] = hasDiameters ? in.getFloat() : 0;
    }
    Keypoints points = Keypoints.of(xy, angles, octaves);
    return hasDiameters ? points.withDiameters(diameters) : points;
  }

  private static ByteBuffer buffer(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
