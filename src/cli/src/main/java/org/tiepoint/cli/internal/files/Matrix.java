package org.tiepoint.cli.internal.files;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;

/** The values of a file, in any format, one descriptor a row. */
record Matrix(int rows, int width, boolean ofBytes, Cells cells) {
  interface Cells {
    float at(int row, int column);
  }

  /** An image without features, which often has no width either. */
  static final Matrix EMPTY = new Matrix(0, 1, false, (row, column) -> 0);

  static Matrix of(long rows, long width, boolean ofBytes, Cells cells) {
    if (rows == 0) {
      return EMPTY;
    }
    Internals.checkShape(rows, width);
    return new Matrix((int) rows, (int) width, ofBytes, cells);
  }

  /** Numbers become float rows whatever their type in the file, so all SIFT files go together. */
  Descriptors descriptors(@Nullable ByteMeaning meaning) {
    if (ofBytes && meaning == null) {
      throw new IllegalArgumentException(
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
      throw new IllegalArgumentException("bits are wanted, but its values are not 8-bit");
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
