package org.tiepoint.opencv;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.opencv.core.CvException;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.compat.internal.MatchTable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Matcher;

/** Matrices in and matches out, for {@code org.opencv}. */
enum OpenCvBinding implements Binding<Mat> {
  INSTANCE;

  private static final int CV_32FC4 = CV_32F + (3 << 3);
  private static final int FEWEST_TO_NARROW = 1 << 11;

  private static final int ROWS_PER_THREAD = 1500;

  @Override
  public Shape shape(Mat matrix) {
    return new Shape(matrix.rows(), matrix.cols(), matrix.type());
  }

  @Override
  public Descriptors.Source<float[]> floats(Mat matrix) {
    return new MatRows<>(matrix);
  }

  @Override
  public Descriptors.Source<byte[]> bytes(Mat matrix) {
    return new MatRows<>(matrix);
  }

  /** OpenCV narrows SIFT to bytes sooner than Java does, above all in a new JVM. */
  @Override
  public Descriptors floatRows(Mat matrix, Shape shape) {
    if (shape.columns() <= Descriptors.MAX_WIDTH
        && (long) shape.rows() * shape.columns() >= FEWEST_TO_NARROW) {
      try (NarrowedRows source = new NarrowedRows(matrix)) {
        if (source.narrow(0, 1)) {
          Descriptors narrowed =
              Descriptors.fromBytes(Descriptors.Type.FLOAT, shape.rows(), shape.columns(), source);
          if (source.isExact()) {
            return narrowed;
          }
        }
      }
    }
    return Binding.super.floatRows(matrix, shape);
  }

  /** One class, and no lambda, because each costs the first call in a JVM. */
  private record MatRows<A>(Mat matrix) implements Descriptors.Source<A> {
    /** {@code get} stops at the end of the buffer or of the matrix, and follows a view's steps. */
    @Override
    public void read(int firstRow, int count, A into) {
      if (into instanceof float[] floats) {
        matrix.get(firstRow, 0, floats);
      } else {
        matrix.get(firstRow, 0, (byte[]) into);
      }
    }
  }

  @Override
  public Mat floatMatrix(int rows, int columns, float[] values) {
    Mat matrix = new Mat(rows, columns, CV_32F);
    // The binding counts bytes in an int, so a matrix above 2 GB goes in parts.
    int step = Math.max(1, (1 << 24) / columns);
    for (int row = 0; row < rows; row += step) {
      matrix.put(
          row, 0, Arrays.copyOfRange(values, row * columns, Math.min(rows, row + step) * columns));
    }
    return matrix;
  }

  @Override
  public Mat byteMatrix(int rows, int columns, byte[] values) {
    Mat matrix = new Mat(rows, columns, CV_8U);
    if (values.length > 0) {
      matrix.put(0, 0, values);
    }
    return matrix;
  }

  @Override
  public int maxIndexCount() {
    return 1 << 24;
  }

  @Override
  public RuntimeException refusal(RuntimeException cause) {
    CvException refusal = new CvException(cause.getMessage());
    refusal.initCause(cause);
    return refusal;
  }

  static List<Mat> orNone(@Nullable List<Mat> matrices) {
    return matrices == null ? List.of() : matrices;
  }

  static void deliver(MatchTable table, MatOfDMatch out) {
    out.create(table.matches(), 1, CV_32FC4);
    if (table.matches() > 0) {
      out.put(0, 0, asFloats(table, 0, new float[table.fields().length]));
    }
  }

  /** A matrix for each row is a tenth of a pair's work, so the matcher's threads share it. */
  static void deliver(MatchTable table, List<MatOfDMatch> out, Matcher matcher) {
    if (out == null) {
      throw new IllegalArgumentException("the output list is null");
    }
    MatOfDMatch[] rows = new MatOfDMatch[table.rows()];
    Internals.share(matcher, rows.length, ROWS_PER_THREAD, new MatchRows(table, rows));
    out.clear();
    out.addAll(Arrays.asList(rows));
  }

  private record MatchRows(MatchTable table, MatOfDMatch[] rows) implements Internals.Loop {
    @Override
    public void run(int from, int to) {
      float[] buffer = {};
      for (int row = from; row < to; row++) {
        buffer = make(row, buffer);
      }
    }

    /** Returns the buffer, or one that replaces it. */
    private float[] make(int row, float[] buffer) {
      rows[row] = new MatOfDMatch();
      int values = table.count(row) * MatchTable.FIELDS;
      if (values == 0) {
        return buffer;
      }
      float[] fitting = buffer.length == values ? buffer : new float[values];
      rows[row].create(table.count(row), 1, CV_32FC4);
      rows[row].put(0, 0, asFloats(table, table.starts()[row], fitting));
      return fitting;
    }
  }

  private static float[] asFloats(MatchTable table, int firstMatch, float[] into) {
    int[] fields = table.fields();
    int from = firstMatch * MatchTable.FIELDS;
    for (int i = 0; i < into.length; i += MatchTable.FIELDS) {
      into[i] = (float) fields[from + i];
      into[i + 1] = (float) fields[from + i + 1];
      into[i + 2] = (float) fields[from + i + 2];
      into[i + 3] = Float.intBitsToFloat(fields[from + i + 3]);
    }
    return into;
  }
}
