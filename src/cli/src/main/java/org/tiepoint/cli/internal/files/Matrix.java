package org.tiepoint.cli.internal.files;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Keypoints;

/** The values of a file, in any format, one descriptor a row. */
record Matrix(int rows, int width, Storage storage, Values values) {
  /** The type that the file gives its values. */
  enum Storage {
    FLOATS,
    INTEGERS,
    BYTES,
    SIGNED_BYTES
  }

  interface Values {
    float at(int row, int column);
  }

  private static final int SAMPLED_ROWS = 64;

  /** A squared length may be off by this share. Rounding to float16 or to bytes stays within it. */
  private static final double LENGTH_TOLERANCE = 0.03;

  private static final int SIFT_LENGTH = 512;

  /** Shorter columns may have unit length by chance. */
  private static final int NARROWEST = 16;

  /** No binary descriptor of OpenCV has more bytes. */
  private static final int WIDEST_BITS = 64;

  /** OpenCV's keypoints have seven. Far more, and the file holds descriptors. */
  /** Those of OpenCV's keypoint, which begin with x, y, size and angle. */
  private static final int OPENCV_FIELDS = 7;

  private static final int MOST_FIELDS = 8;

  /** An image without features, which often has no width either. */
  static final Matrix EMPTY = new Matrix(0, 1, Storage.FLOATS, (row, column) -> 0);

  static Matrix of(long rows, long width, Storage storage, Values values) {
    if (rows == 0 || width == 0) {
      return EMPTY;
    }
    // Either side may yet turn out to be the width.
    Internals.checkShape(Math.max(rows, width), Math.min(rows, width));
    return new Matrix((int) rows, (int) width, storage, values);
  }

  Matrix transposed() {
    return of(width, rows, storage, (row, column) -> values.at(column, row));
  }

  /** Whether the columns are descriptors, by having the length of learned ones or of SIFT. */
  boolean looksTransposed() {
    return rows >= NARROWEST && transposed().isNormalised() && !isNormalised();
  }

  private boolean isNormalised() {
    return hasRowsOfLength(1) || hasRowsOfLength(SIFT_LENGTH);
  }

  /** Judges by a sample. Rows of zeros are padding, and do not count. */
  private boolean hasRowsOfLength(double length) {
    int alike = 0;
    for (int row : sampledRows()) {
      double sum = 0;
      for (int column = 0; column < width && sum <= 1 + LENGTH_TOLERANCE; column++) {
        sum += Math.pow(values.at(row, column) / length, 2);
      }
      if (Math.abs(sum - 1) <= LENGTH_TOLERANCE) {
        alike++;
      } else if (sum > 0) {
        return false;
      }
    }
    return alike > 0;
  }

  private int[] sampledRows() {
    int sampled = Math.min(rows, SAMPLED_ROWS);
    return IntStream.range(0, sampled).map(i -> (int) ((long) i * rows / sampled)).toArray();
  }

  /** Bits fill the range of a byte, also where a program has saved them in a wider type. */
  private boolean looksLikeBits() {
    DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
    for (int row : sampledRows()) {
      IntStream.range(0, width).forEach(column -> seen.accept(values.at(row, column)));
    }
    double least = seen.getMin() < 0 ? Byte.MIN_VALUE : 0;
    return width <= WIDEST_BITS
        && seen.getMin() >= least
        && seen.getMax() <= least + 255
        && seen.getMax() - seen.getMin() > 224
        && Math.abs(seen.getAverage() - (least + 128)) < 48;
  }

  private Matrix unsigned() {
    return of(
        rows, width, Storage.BYTES, (row, column) -> (float) ((int) values.at(row, column) & 0xFF));
  }

  /** Positions are x and y, perhaps followed by more, in rows or in columns. */
  Keypoints keypoints(int count) {
    Matrix points = rows != count && width == count ? transposed() : this;
    if (points.rows != count || (count > 0 && (points.width < 2 || points.width > MOST_FIELDS))) {
      throw new IllegalArgumentException(
          "its keypoints have the shape (%d, %d), but %d descriptors need (%3$d, 2), for x and y"
              .formatted(rows, width, count));
    }
    float[] xy = new float[2 * count];
    for (int i = 0; i < xy.length; i++) {
      xy[i] = points.values.at(i / 2, i % 2);
      if (!Float.isFinite(xy[i])) {
        throw new IllegalArgumentException("its keypoint " + i / 2 + " lies at " + xy[i]);
      }
    }
    if (points.width != OPENCV_FIELDS) {
      return Keypoints.of(xy);
    }
    float[] diameters = new float[count];
    float[] angles = new float[count];
    for (int i = 0; i < count; i++) {
      diameters[i] = points.values.at(i, 2);
      angles[i] = points.values.at(i, 3);
    }
    return Keypoints.of(xy, angles, new int[count]).withDiameters(diameters);
  }

  /** Numbers become float rows whatever their type in the file, so all SIFT files go together. */
  Descriptors descriptors(@Nullable ByteMeaning meaning) {
    Internals.checkShape(rows, width);
    if (meaning == ByteMeaning.BITS && rows > 0) {
      return bits();
    } else if (meaning == null
        && storage != Storage.FLOATS
        && (storage != Storage.INTEGERS || looksLikeBits())) {
      throw new OptionNeeded(
          "it holds bytes; add --bytes bits (as for ORB) or --bytes numbers (as for SIFT)");
    }
    // Java has only signed bytes, so a program may have saved byte SIFT as those.
    boolean wrapped = storage == Storage.SIGNED_BYTES && unsigned().hasRowsOfLength(SIFT_LENGTH);
    Values numbers = wrapped ? unsigned().values : values;
    return Descriptors.fromFloats(
        rows,
        width,
        (first, count, into) -> {
          for (int i = 0; i < count * width; i++) {
            into[i] = numbers.at(first + i / width, i % width);
          }
        });
  }

  private Descriptors bits() {
    return Descriptors.fromBytes(
        Descriptors.Type.BITS,
        rows,
        width,
        (first, count, into) -> {
          for (int i = 0; i < count * width; i++) {
            float value = values.at(first + i / width, i % width);
            if (value != (float) (int) value || value < Byte.MIN_VALUE || value > 255) {
              throw new OptionNeeded("bits are wanted, but its values are not 8-bit");
            }
            into[i] = (byte) (int) value;
          }
        });
  }
}
