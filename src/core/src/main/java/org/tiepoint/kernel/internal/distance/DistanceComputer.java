package org.tiepoint.kernel.internal.distance;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.FloatRows;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.kernel.internal.simd.KernelHints;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;

/** Raw distances from the rows of one space to those of another. Belongs to one thread. */
public final class DistanceComputer {
  private static final Kernels KERNELS = KernelSet.CHOSEN;

  /** Sets larger than this do not stay in cache, so their rows are fetched ahead of use. */
  private static final long CACHED_BYTES = 1 << 18;

  private static final long[] NO_WORDS = {};
  private static final float[] NO_FLOATS = {};

  private enum Form {
    BITS,
    BYTES,
    FLOATS,
    MIXED
  }

  private final Form form;
  private final Metric metric;

  private final Rows from;
  private final Rows to;
  private final int stride;
  private final long[] fromWords;
  private final long[] toWords;
  private final float[] fromFloats;
  private final float[] toFloats;

  private final @Nullable ByteProducts products;

  /** Written only so that the compiler keeps the loads that fetch ahead. */
  @SuppressWarnings("unused")
  private long fetched;

  public DistanceComputer(MetricSpace fromSpace, MetricSpace toSpace) {
    metric = toSpace.metric();
    from = fromSpace.rows();
    to = toSpace.rows();
    if (from instanceof ByteRows a && to instanceof ByteRows b) {
      form = toSpace.isBinary() ? Form.BITS : Form.BYTES;
      stride = b.stride();
      fromWords = a.words();
      toWords = b.words();
      fromFloats = NO_FLOATS;
      toFloats = NO_FLOATS;
    } else {
      form = from instanceof FloatRows && to instanceof FloatRows ? Form.FLOATS : Form.MIXED;
      stride = to.width();
      fromWords = NO_WORDS;
      toWords = NO_WORDS;
      fromFloats = from instanceof FloatRows a ? a.values() : new float[stride];
      toFloats = to instanceof FloatRows b ? b.values() : new float[stride];
    }
    boolean multiplies = form == Form.BYTES && metric != Metric.L1 && !KernelHints.subtractsBytes();
    products = multiplies ? new ByteProducts(fromSpace, toSpace) : null;
  }

  public float between(int a, int b) {
    int aAt = a * stride;
    int bAt = b * stride;
    if (products != null) {
      return (float) products.squaredDistance(a, b);
    } else if (form == Form.BITS) {
      return (float) Kernels.hamming(fromWords, aAt, toWords, bAt, stride);
    } else if (form == Form.BYTES) {
      return (float)
          (metric == Metric.L1
              ? KERNELS.l1(fromWords, aAt, toWords, bAt, stride)
              : KERNELS.squaredL2(fromWords, aAt, toWords, bAt, stride));
    } else if (form == Form.FLOATS) {
      return floats(aAt, bAt);
    } else if (from instanceof ByteRows) {
      from.copyRow(a, fromFloats, 0);
      return floats(0, bAt);
    }
    to.copyRow(b, toFloats, 0);
    return floats(aAt, 0);
  }

  /** The distances from row {@code a} to {@code count} of these rows, from {@code first} on. */
  public void measure(int a, int[] ids, int first, int count, float[] into) {
    if (form == Form.BITS && stride == 4) {
      measureFourWords(a, ids, first, count, into);
      return;
    }
    fetch(to, toWords, toFloats, ids, first, count);

    for (int i = 0; i < count; i++) {
      into[i] = between(a, ids[first + i]);
    }
  }

  /** The distances from the first {@code count} of these rows, each to its own partner. */
  public void measurePairs(int[] fromIds, int[] toIds, int count, float[] into) {
    fetch(from, fromWords, fromFloats, fromIds, 0, count);
    fetch(toIds, count);
    for (int i = 0; i < count; i++) {
      into[i] = between(fromIds[i], toIds[i]);
    }
  }

  /** Serves ORB and BRIEF. The loop is so short that its cache misses overlap by themselves. */
  private void measureFourWords(int a, int[] ids, int first, int count, float[] into) {
    long[] words = toWords;
    long a0 = fromWords[4 * a], a1 = fromWords[4 * a + 1];
    long a2 = fromWords[4 * a + 2], a3 = fromWords[4 * a + 3];
    for (int i = 0; i < count; i++) {
      int at = 4 * ids[first + i];
      into[i] =
          (float)
              (Long.bitCount(a0 ^ words[at])
                  + Long.bitCount(a1 ^ words[at + 1])
                  + Long.bitCount(a2 ^ words[at + 2])
                  + Long.bitCount(a3 ^ words[at + 3]));
    }
  }

  /**
   * The first row from {@code first} on that may be within the bound of row {@code a}, or else
   * {@code end}. Only bits are cheap enough to be counted for that, and then once more.
   */
  public int skipBeyond(int a, int first, int end, float bound) {
    if (form != Form.BITS) {
      return first;
    }
    int limit = (int) bound;
    if (stride == 4) {
      return skipFourWords(a, first, end, limit);
    }
    int row = first;
    while (row < end
        && Kernels.hamming(fromWords, a * stride, toWords, row * stride, stride) > limit) {
      row++;
    }
    return row;
  }

  private int skipFourWords(int a, int first, int end, int limit) {
    long[] words = toWords;
    long a0 = fromWords[4 * a], a1 = fromWords[4 * a + 1];
    long a2 = fromWords[4 * a + 2], a3 = fromWords[4 * a + 3];
    for (int at = 4 * first; at < 4 * end; at += 4) {
      if (Long.bitCount(a0 ^ words[at])
              + Long.bitCount(a1 ^ words[at + 1])
              + Long.bitCount(a2 ^ words[at + 2])
              + Long.bitCount(a3 ^ words[at + 3])
          <= limit) {
        return at / 4;
      }
    }
    return end;
  }

  private float floats(int aAt, int bAt) {
    if (metric == Metric.L1) {
      return KERNELS.l1(fromFloats, aAt, toFloats, bAt, stride);
    } else if (metric == Metric.INNER_PRODUCT) {
      return 1 - KERNELS.dot(fromFloats, aAt, toFloats, bAt, stride);
    }
    return KERNELS.squaredL2(fromFloats, aAt, toFloats, bAt, stride);
  }

  /** Touches every cache line of these rows, so that their misses overlap. */
  public void fetch(int[] ids, int count) {
    fetch(to, toWords, toFloats, ids, 0, count);
    if (products != null && (long) to.rows() * Integer.BYTES > CACHED_BYTES) {
      fetched += products.fetchNorms(ids, count);
    }
  }

  private void fetch(Rows rows, long[] words, float[] floats, int[] ids, int first, int count) {
    if (rows.sizeInBytes() <= CACHED_BYTES || form == Form.MIXED) {
      return;
    }
    long sum = 0;
    int perLine = form == Form.FLOATS ? 16 : 8;
    for (int line = 0; line < stride + perLine - 1; line += perLine) {
      int offset = Math.min(line, stride - 1);
      for (int i = 0; i < count; i++) {
        int at = ids[first + i] * stride + offset;
        sum += form == Form.FLOATS ? Float.floatToRawIntBits(floats[at]) : words[at];
      }
    }
    fetched = sum;
  }
}
