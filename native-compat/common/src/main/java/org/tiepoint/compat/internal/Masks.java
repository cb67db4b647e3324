package org.tiepoint.compat.internal;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.PairFilter;

/** Copies OpenCV's masks, a byte a pair, into one bit a pair. */
final class Masks {
  /** Stays in cache, and repays the native call that it takes. */
  private static final int BLOCK_BYTES = 1 << 15;

  /** An array's header, and the reference to it. */
  private static final int ROW_OVERHEAD = 24;

  private static final long LOW_SEVEN = 0x7F7F7F7F7F7F7F7FL;

  /** Multiplying by this moves bit 8i + 7 to bit 56 + i, and nothing else to the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private Masks() {}

  /** Null if the masks allow everything. {@code imageRows} is negative for a removed image. */
  static <M> @Nullable PairFilter filter(
      Binding<M> binding, List<M> masks, int queries, int[] imageRows) {
    if (masks.size() != imageRows.length) {
      throw new IllegalArgumentException(
          "there are "
              + masks.size()
              + " masks for "
              + imageRows.length
              + " train images; give one each, or none");
    }
    boolean[] applies = new boolean[imageRows.length];
    long bytes = 0;
    for (int image = 0; image < applies.length; image++) {
      Binding.Shape shape = binding.shape(requireNonNull(masks.get(image), "mask"));
      applies[image] = !shape.isEmpty() && imageRows[image] >= 0;
      if (applies[image]) {
        checkShape(image, shape, new Binding.Shape(queries, imageRows[image], Binding.CV_8U));
        bytes += queries * (ROW_OVERHEAD + (long) Long.BYTES * words(imageRows[image]));
        checkFits(bytes);
      }
    }
    if (bytes == 0) {
      return null;
    }
    long[][][] allowed = new long[applies.length][][];
    for (int image = 0; image < applies.length; image++) {
      if (applies[image]) {
        allowed[image] = bitSets(binding.bytes(masks.get(image)), queries, imageRows[image]);
      }
    }
    return Internals.mask(allowed);
  }

  private static void checkShape(int image, Binding.Shape shape, Binding.Shape expected) {
    if (shape.rows() != expected.rows()
        || shape.columns() != expected.columns()
        || shape.type() != expected.type()) {
      throw new IllegalArgumentException(
          "mask "
              + image
              + " must be "
              + expected
              + " (query rows by train rows), but is "
              + shape);
    }
  }

  private static void checkFits(long bytes) {
    long limit = Runtime.getRuntime().maxMemory() / 4;
    if (bytes > limit) {
      throw new IllegalArgumentException(
          "at one bit a pair, the masks of this call are together beyond the limit of "
              + limit
              + " bytes, a quarter of the heap; send fewer queries at a time, or use a Guide or a"
              + " PairFilter");
    }
  }

  /** Packs a block of rows as one run of bits, and then cuts the rows out of it. */
  static long[][] bitSets(Descriptors.Source<byte[]> mask, int rows, int columns) {
    int step = Math.max(1, Math.min(rows, BLOCK_BYTES / columns));
    int blockWords = words(step * columns);
    byte[] block = new byte[Math.multiplyExact(blockWords, Long.SIZE)];
    LongBuffer view = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    long[] eights = new long[view.capacity()];
    long[] run = new long[blockWords + 1];
    long[][] sets = new long[rows][];
    for (int first = 0; first < rows; first += step) {
      int count = Math.min(step, rows - first);
      mask.read(first, count, block);
      view.duplicate().get(eights);
      pack(eights, run);
      for (int row = 0; row < count; row++) {
        sets[first + row] = cut(run, row * columns, columns);
      }
    }
    return sets;
  }

  private static void pack(long[] eights, long[] run) {
    for (int at = 0; at < eights.length; at += 8) {
      long a = eights[at];
      long b = eights[at + 1];
      long c = eights[at + 2];
      long d = eights[at + 3];
      long e = eights[at + 4];
      long f = eights[at + 5];
      long g = eights[at + 6];
      long h = eights[at + 7];
      run[at >> 3] =
          (a | b | c | d | e | f | g | h) == 0
              ? 0
              : bits(a)
                  | (bits(b) << 8)
                  | (bits(c) << 16)
                  | (bits(d) << 24)
                  | (bits(e) << 32)
                  | (bits(f) << 40)
                  | (bits(g) << 48)
                  | (bits(h) << 56);
    }
  }

  /**
   * A bit for each byte that is not zero: {@code 0x00FF0000_80000001} gives {@code 0b0100_1001}.
   * Adding 0x7F carries any of a byte's low seven bits into its top one.
   */
  private static long bits(long eight) {
    long tops = (((eight & LOW_SEVEN) + LOW_SEVEN) | eight) & ~LOW_SEVEN;
    return (tops * GATHER) >>> 56;
  }

  private static long[] cut(long[] run, int from, int length) {
    long[] set = new long[words(length)];
    int word = from >>> 6;
    int shift = from & 63;
    for (int i = 0; i < set.length; i++) {
      // In two steps, because a shift by 64 shifts by nothing.
      set[i] = (run[word + i] >>> shift) | ((run[word + i + 1] << 1) << (63 - shift));
    }
    set[set.length - 1] &= -1L >>> -length;
    return set;
  }

  private static int words(int bits) {
    return (bits + Long.SIZE - 1) >>> 6;
  }
}
