package org.tiepoint.cli.internal.files;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Keypoints;

/** The values of a file, in any format, one descriptor a row. */
record Matrix(int rows, int width, boolean ofBytes, Cells cells) {
  interface Cells {
    float at(int row, int column);
  }

  private static final int SAMPLED_ROWS = 64;

  /** Of a squared length; float16 stays well within it. */
  private static final double UNIT_TOLERANCE = 0.02;

  /** OpenCV's keypoints have seven. Far more, and the file holds descriptors. */
  /** Those of OpenCV's keypoint, which begin with x, y, size and angle. */
  private static final int OPENCV_FIELDS = 7;

  private static final int MOST_FIELDS = 8;

  /** An image without features, which often has no width either. */
  static final Matrix EMPTY = new Matrix(0, 1, false, (row, column) -> 0);

  static Matrix of(long rows, long width, boolean ofBytes, Cells cells) {
    if (rows == 0 || width == 0) {
      return EMPTY;
    }
    // Either side may yet turn out to be the width.
    Internals.checkShape(Math.max(rows, width), Math.min(rows, width));
    return new Matrix((int) rows, (int) width, ofBytes, cells);
  }

  Matrix transposed() {
    return of(width, rows, ofBytes, (row, column) -> cells.at(column, row));
  }

  /** Judges by a sample. Rows of zeros are padding, and do not count. */
  boolean hasUnitRows() {
    int sampled = Math.min(rows, SAMPLED_ROWS);
    int units = 0;
    for (int i = 0; i < sampled; i++) {
      int row = (int) ((long) i * rows / sampled);
      double sum = 0;
      for (int column = 0; column < width && sum <= 1 + UNIT_TOLERANCE; column++) {
        sum += Math.pow(cells.at(row, column), 2);
      }
      if (Math.abs(sum - 1) <= UNIT_TOLERANCE) {
        units++;
      } else if (sum > 0) {
        return false;
      }
    }
    return units > 0;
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
      xy[i] = points.cells.at(i / 2, i % 2);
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
      diameters[i] = points.cells.at(i, 2);
      angles[i] = points.cells.at(i, 3);
    }
    return Keypoints.of(xy, angles, new int[count]).withDiameters(diameters);
  }

  /** Numbers become float rows whatever their type in the file, so all SIFT files go together. */
  Descriptors descriptors(@Nullable ByteMeaning meaning) {
    Internals.checkShape(rows, width);
    if (ofBytes && meaning == null) {
      throw new OptionNeeded(
          "it holds bytes; add --bytes bits (as for ORB) or --bytes numbers (as for SIFT)");
    } else if (ofBytes && meaning == ByteMeaning.BITS) {
      return Descriptors.fromBytes(
          Descriptors.Type.BITS,
          rows,
          width,
          (first, count, into) -> {
            for (int i = 0; i < count * width; i++) {
              into[i] = (byte) (int) cells.at(first + i / width, i % width);
            }
          });
    } else if (meaning == ByteMeaning.BITS && rows > 0) {
      throw new OptionNeeded("bits are wanted, but its values are not 8-bit");
    }
    return Descriptors.fromFloats(
        rows,
        width,
        (first, count, into) -> {
          for (int i = 0; i < count * width; i++) {
            into[i] = cells.at(first + i / width, i % width);
          }
        });
  }
}
