package org.tiepoint.javacpp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Reference;
import java.nio.IntBuffer;
import java.util.AbstractList;
import java.util.List;
import java.util.stream.Stream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.GpuMatVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_core.UMat;
import org.bytedeco.opencv.opencv_core.UMatVector;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.compat.internal.MatchTable;
import org.tiepoint.data.Descriptors;

/** Matrices in and matches out, for {@code org.bytedeco.opencv}. */
enum JavaCppBinding implements Binding<Mat> {
  INSTANCE;

  /** Stays in cache, and repays the native calls that it takes. */
  private static final int BLOCK_VALUES = 1 << 15;

  @Override
  public Shape shape(Mat matrix) {
    return new Shape(matrix.rows(), matrix.cols(), matrix.type());
  }

  @Override
  public Descriptors.Source<float[]> floats(Mat matrix) {
    return new MatRows<>(matrix, new FloatPointer(matrix.data()));
  }

  @Override
  public Descriptors.Source<byte[]> bytes(Mat matrix) {
    return new MatRows<>(matrix, matrix.data());
  }

  /** Core keeps SIFT as bytes, and OpenCV's conversion is several times faster than Java's. */
  @Override
  public Descriptors floatRows(Mat matrix, Shape shape) {
    if (shape.columns() <= Descriptors.MAX_WIDTH
        && (long) shape.rows() * shape.columns() >= BLOCK_VALUES) {
      try (Mat narrow = new Mat(shape.rows(), shape.columns(), CV_8U)) {
        if (narrowsExactly(matrix, narrow)) {
          return Descriptors.fromBytes(
              Descriptors.Type.FLOAT, shape.rows(), shape.columns(), bytes(narrow));
        }
      }
    }
    return Binding.super.floatRows(matrix, shape);
  }

  private static boolean narrowsExactly(Mat floats, Mat into) {
    int step = BLOCK_VALUES / floats.cols();
    try (Mat back = new Mat()) {
      for (int row = 0; row < floats.rows(); row += step) {
        int end = Math.min(floats.rows(), row + step);
        try (Mat block = floats.rowRange(row, end);
            Mat bytes = into.rowRange(row, end)) {
          block.convertTo(bytes, CV_8U);
          bytes.convertTo(back, CV_32F);
          // A sum, because a maximum could pass over a NaN.
          if (opencv_core.norm(block, back, opencv_core.NORM_L1, null) != 0) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** One class, and no lambda, because each costs the first call in a JVM. */
  private static final class MatRows<A> implements Descriptors.Source<A> {
    private final Mat matrix;
    private final Pointer data;
    private final int columns;
    private final long step;

    MatRows(Mat matrix, Pointer data) {
      this.matrix = matrix;
      this.data = data;
      columns = matrix.cols();
      step = matrix.step(0) / matrix.elemSize();
    }

    /** One copy for many rows, unless the matrix is a view with gaps between them. */
    @Override
    public void read(int firstRow, int count, A into) {
      int together = step == columns ? count : 1;
      try {
        for (int row = 0; row < count; row += together) {
          long from = (firstRow + row) * step;
          if (data instanceof FloatPointer floats) {
            floats.position(from).get((float[]) into, row * columns, together * columns);
          } else {
            ((BytePointer) data)
                .position(from)
                .get((byte[]) into, row * columns, together * columns);
          }
        }
      } finally {
        // A pointer to the data does not keep the collector from freeing the matrix.
        Reference.reachabilityFence(matrix);
      }
    }
  }

  @Override
  public Mat floatMatrix(int rows, int columns, float[] values) {
    Mat matrix = new Mat(rows, columns, CV_32F);
    if (values.length > 0) {
      new FloatPointer(matrix.data()).put(values);
    }
    return matrix;
  }

  @Override
  public Mat byteMatrix(int rows, int columns, byte[] values) {
    Mat matrix = new Mat(rows, columns, CV_8U);
    if (values.length > 0) {
      matrix.data().put(values);
    }
    return matrix;
  }

  @Override
  public int maxIndexCount() {
    return Integer.MAX_VALUE;
  }

  @Override
  public RuntimeException refusal(RuntimeException cause) {
    return new RuntimeException(cause.getMessage(), cause);
  }

  @SuppressWarnings("try")
  static void scoped(Runnable call) {
    try (PointerScope views = new PointerScope()) {
      call.run();
    }
  }

  static MatVector vector(List<Mat> matrices) {
    MatVector vector = new MatVector(matrices.toArray(Mat[]::new));
    matrices.forEach(Mat::close);
    return vector;
  }

  /** A copy, for use within {@link #scoped}. OpenCV aborts if a view outlives its {@code UMat}. */
  static Mat host(UMat matrix) {
    Mat copy = new Mat();
    matrix.copyTo(copy);
    return copy;
  }

  static List<Mat> list(@Nullable Mat mask) {
    return mask == null ? List.of() : List.of(mask);
  }

  static List<Mat> list(@Nullable UMat mask) {
    return mask == null ? List.of() : List.of(host(mask));
  }

  static List<Mat> list(@Nullable MatVector matrices) {
    if (matrices == null) {
      return List.of();
    }
    // The elements point into the vector, which lives as long as this list is reachable.
    return new AbstractList<>() {
      @Override
      public Mat get(int index) {
        return matrices.get(index);
      }

      @Override
      public int size() {
        return Math.toIntExact(matrices.size());
      }
    };
  }

  static List<Mat> list(@Nullable UMatVector matrices) {
    try {
      return matrices == null
          ? List.of()
          : Stream.of(matrices.get()).map(JavaCppBinding::host).toList();
    } finally {
      Reference.reachabilityFence(matrices);
    }
  }

  static List<Mat> list(@Nullable GpuMatVector matrices) {
    if (matrices != null && !matrices.empty()) {
      throw onGpu();
    }
    return List.of();
  }

  /** Some of OpenCV's strings count their closing NUL. */
  static String text(BytePointer string) {
    return string.getString(UTF_8).split("\0", 2)[0];
  }

  static RuntimeException onGpu() {
    return new RuntimeException(
        "Tiepoint matches on the CPU and cannot read a GpuMat; download it to a Mat first");
  }

  static void deliver(MatchTable table, DMatchVector out) {
    out.resize(table.matches());
    if (table.matches() > 0) {
      new IntPointer(out.get(0)).put(table.fields());
    }
  }

  /**
   * Rows are copied from one scratch vector, since a native object per match costs microseconds.
   */
  static void deliver(MatchTable all, DMatchVectorVector out, boolean compact) {
    MatchTable table = compact ? all.withoutEmptyRows() : all;
    out.clear();
    out.resize(table.rows());
    try (DMatchVector scratch = new DMatchVector()) {
      IntBuffer buffer = IntBuffer.allocate(0);
      for (int row = 0; row < table.rows(); row++) {
        int length = table.count(row) * MatchTable.FIELDS;
        if (length == 0) {
          continue;
        } else if (length != buffer.capacity()) {
          scratch.resize(table.count(row));
          buffer = new IntPointer(scratch.get(0)).capacity(length).asBuffer();
        }
        buffer.put(0, table.fields(), table.starts()[row] * MatchTable.FIELDS, length);
        out.put(row, scratch);
      }
    }
  }
}
