package org.tiepoint.compat.internal;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.tiepoint.data.Descriptors;

/** What the shared logic needs from one of OpenCV's Java bindings, whose matrix class is M. */
public interface Binding<M> {
  int CV_8U = 0;
  int CV_32F = 5;

  /** OpenCV's own figures: rows and columns are -1 beyond two dimensions. */
  record Shape(int rows, int columns, int type) {
    public boolean isEmpty() {
      return rows == 0 || columns == 0;
    }

    public String typeName() {
      String depth = List.of("8U", "8S", "16U", "16S", "32S", "32F", "64F", "16F").get(type & 7);
      return "CV_" + depth + (type >> 3 == 0 ? "" : "C" + ((type >> 3) + 1));
    }

    @Override
    public String toString() {
      return (rows < 0 ? "more than two dimensions of" : rows + "x" + columns) + " " + typeName();
    }
  }

  Shape shape(M matrix);

  Descriptors.Source<float[]> floats(M matrix);

  Descriptors.Source<byte[]> bytes(M matrix);

  default Descriptors floatRows(M matrix, Shape shape) {
    return Descriptors.fromFloats(shape.rows(), shape.columns(), floats(matrix));
  }

  M floatMatrix(int rows, int columns, float[] values);

  M byteMatrix(int rows, int columns, byte[] values);

  /** How many rows or images the binding's matches can number exactly. */
  int maxIndexCount();

  /** The binding's usual exception, with the message of core's. */
  RuntimeException refusal(RuntimeException cause);

  /** Runs a call, turning core's exceptions for bad input into the binding's. */
  default <T> T guarded(Supplier<T> call) {
    try {
      return call.get();
    } catch (IllegalArgumentException | UncheckedIOException e) {
      throw refusal(e);
    }
  }

  default void run(Runnable call) {
    guarded(
        () -> {
          call.run();
          return this;
        });
  }
}
