package org.tiepoint.cli.internal.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;

/**
 * TEXMEX's .fvecs and .bvecs: each row is its little-endian width, then its values. The file stays
 * mapped, and takes no heap.
 */
public final class Vecs {
  private final ByteBuffer content;
  private final boolean ofBytes;
  private final int width;
  private final int stride;
  private final int rows;

  Vecs(ByteBuffer content, boolean ofBytes) throws IOException {
    this.content = content.order(ByteOrder.LITTLE_ENDIAN);
    this.ofBytes = ofBytes;
    if (content.limit() < Integer.BYTES) {
      throw new IOException("it is empty or cut short");
    }
    width = content.getInt(0);
    Internals.checkShape(0, width);
    stride = Integer.BYTES + width * (ofBytes ? 1 : Float.BYTES);
    rows = content.limit() / stride;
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
  }

  /** Opens a .bvecs file, to read parts of it. */
  public static Vecs bvecs(Path file) {
    return DescriptorFiles.naming(file, () -> new Vecs(DescriptorFiles.map(file), true));
  }

  public int rows() {
    return rows;
  }

  public int width() {
    return width;
  }

  /** From 0 to 255. */
  public int byteAt(int row, int column) {
    return Byte.toUnsignedInt(content.get(start(row) + column));
  }

  /** A copy of some rows of bytes, on the heap. */
  public Descriptors descriptors(Descriptors.Type type, int from, int count) {
    return Descriptors.fromBytes(
        type,
        count,
        width,
        (first, length, into) -> {
          for (int i = 0; i < length; i++) {
            content.get(start(from + first + i), into, i * width, width);
          }
        });
  }

  Matrix matrix() {
    return Matrix.of(
        rows,
        width,
        ofBytes ? Matrix.Storage.BYTES : Matrix.Storage.FLOATS,
        ofBytes ? this::byteAt : (row, column) -> content.getFloat(start(row) + 4 * column));
  }

  private int start(int row) {
    return row * stride + Integer.BYTES;
  }
}
