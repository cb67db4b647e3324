package org.tiepoint.kernel.internal.distance;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;

/**
 * Rows made ready for one metric. Searches work in <em>raw</em> distances, which are squared
 * Euclidean for every metric but L1 and the inner product: differing bits are that already, cosine
 * is half of it on unit rows, and Hamming2 is half of it once each bit pair is spread over three.
 */
public final class MetricSpace {
  private final Metric metric;
  private final Rows rows;
  private final int count;

  /** Null where every row is usable, which saves four bytes a row. */
  private final int @Nullable [] usable;

  private volatile int @Nullable [] squaredNorms;

  private MetricSpace(Metric metric, Rows rows) {
    this.metric = metric;
    this.rows = rows;
    int[] finite = rows instanceof FloatRows floats ? finiteRows(floats) : null;
    this.count = finite == null ? rows.rows() : finite.length;
    this.usable = count == rows.rows() ? null : finite;
  }

  private MetricSpace(MetricSpace all, int[] usable) {
    this.metric = all.metric;
    this.rows = all.rows;
    this.count = usable.length;
    this.usable = usable;
    this.squaredNorms = all.squaredNorms;
  }

  /** The same rows under the same numbers, of which only these are usable. */
  public MetricSpace only(int[] ids) {
    return new MetricSpace(this, ids);
  }

  public static MetricSpace of(Rows rows, Metric metric) {
    checkSuits(metric, rows);
    if (metric == Metric.COSINE) {
      return new MetricSpace(metric, normalised(rows));
    } else if (metric == Metric.HAMMING2) {
      return new MetricSpace(metric, spreadPairs((ByteRows) rows));
    }
    return new MetricSpace(metric, metric == Metric.INNER_PRODUCT ? rows.asFloats() : rows);
  }

  public static void checkSuits(Metric metric, Rows rows) {
    if (isBinary(metric) && rows.type() == Descriptors.Type.FLOAT) {
      throw new IllegalArgumentException(
          "the metric "
              + metric
              + " (Hamming) needs bytes (CV_8U), but the descriptors are floats (CV_32F)");
    }
    if (isBinary(metric) && rows.width() > Limits.MAX_BINARY_WIDTH) {
      throw new IllegalArgumentException(
          "binary descriptors are limited to "
              + Limits.MAX_BINARY_WIDTH
              + " bytes, but these have "
              + rows.width());
    }
  }

  public static boolean isBinary(Metric metric) {
    return metric == Metric.HAMMING || metric == Metric.HAMMING2;
  }

  private static int[] finiteRows(FloatRows rows) {
    int[] ids = new int[rows.rows()];
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      if (rows.isFinite(row)) {
        ids[count++] = row;
      }
    }
    return Arrays.copyOf(ids, count);
  }

  private static Rows normalised(Rows rows) {
    float[] values = rows.toFloats();
    int width = rows.width();
    for (int at = 0; at < values.length; at += width) {
      double sum = 0;
      for (int i = at; i < at + width; i++) {
        sum += (double) values[i] * values[i];
      }
      double factor = 1 / Math.sqrt(sum);
      for (int i = at; i < at + width; i++) {
        values[i] = (float) (values[i] * factor);
      }
    }
    return new FloatRows(rows.rows(), width, values);
  }

  /** Appends the parity of each bit pair, after which any two unequal pairs differ in two bits. */
  private static Rows spreadPairs(ByteRows rows) {
    int stride = rows.stride();
    int wider = stride + (stride + 1) / 2;
    ByteRows spread = new ByteRows(rows.type(), rows.rows(), wider * Long.BYTES);
    for (int row = 0; row < rows.rows(); row++) {
      for (int w = 0; w < stride; w++) {
        long word = rows.words()[row * stride + w];
        long parities = (word ^ (word >>> 1)) & 0x5555555555555555L;
        spread.words()[row * wider + w] = word;
        spread.words()[row * wider + stride + w / 2] |= parities << (w % 2);
      }
    }
    return spread;
  }

  public Metric metric() {
    return metric;
  }

  public Rows rows() {
    return rows;
  }

  /** The rows without NaN or infinity, rising, in a new array. No other row is ever matched. */
  public int[] usable() {
    return usable(0, count);
  }

  /** A stretch of {@link #usable()}. */
  public int[] usable(int from, int to) {
    return usable != null ? Arrays.copyOfRange(usable, from, to) : Ids.range(from, to);
  }

  public int usableCount() {
    return count;
  }

  /**
   * The squared norms of byte rows, in the form that {@link ByteProducts} describes. That fills in
   * each zero when it needs the row, unless a projection has.
   */
  public int[] squaredNorms() {
    int[] norms = squaredNorms;
    if (norms == null) {
      norms = new int[rows.rows()];
      squaredNorms = norms;
    }
    return norms;
  }

  public boolean isBinary() {
    return isBinary(metric);
  }

  /** Whether raw distances are squared Euclidean distances between {@link #coordinates}. */
  public boolean isEuclidean() {
    return metric != Metric.L1 && metric != Metric.INNER_PRODUCT;
  }

  public int dimensions() {
    return isBinary() ? rows.width() * Byte.SIZE : rows.width();
  }

  /** A row as a point; each bit is a coordinate of 0 or 1. */
  public void coordinates(int row, float[] into, int at) {
    if (isBinary() && rows instanceof ByteRows bits) {
      int start = row * bits.stride();
      for (int i = 0; i < rows.width(); i++) {
        int eight = (int) (bits.words()[start + (i >> 3)] >>> (8 * i));
        for (int bit = 0; bit < Byte.SIZE; bit++) {
          into[at + Byte.SIZE * i + bit] = (float) (eight >> bit & 1);
        }
      }
    } else {
      rows.copyRow(row, into, at);
    }
  }

  public float coordinate(int row, int dimension) {
    if (!(rows instanceof ByteRows bytes)) {
      return rows.asFloats().values()[row * rows.width() + dimension];
    }
    int bit = isBinary() ? dimension : dimension * Byte.SIZE;
    return (float)
        ((int) (bytes.words()[row * bytes.stride() + (bit >> 6)] >>> bit)
            & (isBinary() ? 1 : 0xFF));
  }

  /** The coordinates of these rows, one after another. */
  public float[] coordinates(int[] ids) {
    float[] points = new float[ids.length * dimensions()];
    for (int i = 0; i < ids.length; i++) {
      coordinates(ids[i], points, i * dimensions());
    }
    return points;
  }

  /** The mean of the coordinates of at least one row. */
  public float[] mean(int[] ids) {
    float[] mean = new float[dimensions()];
    float[] point = new float[mean.length];
    for (int id : ids) {
      coordinates(id, point, 0);
      addShare(point, 1f / (float) ids.length, mean);
    }
    return mean;
  }

  private static void addShare(float[] point, float share, float[] sums) {
    for (int d = 0; d < sums.length; d++) {
      sums[d] += point[d] * share;
    }
  }

  /** Some of the rows, as a space of their own. */
  public MetricSpace select(int[] ids) {
    return new MetricSpace(metric, rows.select(ids));
  }

  /** Other prepared rows under the same metric, such as centres. */
  public MetricSpace with(Rows prepared) {
    return new MetricSpace(metric, prepared);
  }

  /** The nearest rows to these points that the storage of this space can hold. */
  public Rows rowsAt(float[] points) {
    int dimensions = dimensions();
    int pointCount = points.length / dimensions;
    if (!(rows instanceof ByteRows bytes)) {
      return new FloatRows(pointCount, dimensions, points);
    }
    ByteRows rounded = new ByteRows(rows.type(), pointCount, rows.width());
    int bits = isBinary() ? 1 : Byte.SIZE;
    for (int row = 0; row < pointCount; row++) {
      for (int i = 0; i < dimensions; i++) {
        long value = (int) (points[row * dimensions + i] + 0.5f);
        rounded.words()[row * bytes.stride() + ((i * bits) >> 6)] |= value << (i * bits);
      }
    }
    return rounded;
  }
}
