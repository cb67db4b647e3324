package org.tiepoint.cli.internal.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.tiepoint.internal.Internals;

/** TEXMEX's .fvecs and .bvecs: each row is its little-endian width, then its values. */
final class Vecs {
  private Vecs() {}

  static Matrix parse(ByteBuffer content, boolean ofBytes) throws IOException {
    content.order(ByteOrder.LITTLE_ENDIAN);
    if (content.limit() < Integer.BYTES) {
      throw new IOException("it is empty or cut short");
    }
    int width = content.getInt(0);
    Internals.checkShape(0, width);
    int stride = Integer.BYTES + width * (ofBytes ? 1 : Float.BYTES);
    int rows = content.limit() / stride;
    for (int row = 0; row < rows; row++) {
      int stated = content.getInt(row * stride);
      if (stated != width) {
        throw new IOException(
            "row " + (row + 1) + " has width " + stated + ", but the first has " + width);
      }
    }
    if (content.limit() % stride != 0) {
      throw new IOException("it is cut short in row " + (rows + 1));
    }
    return Matrix.of(
        rows,
        width,
        ofBytes,
        ofBytes
            ? (row, column) -> Byte.toUnsignedInt(content.get(row * stride + 4 + column))
            : (row, column) -> content.getFloat(row * stride + 4 + 4 * column));
  }
}
