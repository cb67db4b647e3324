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
  private static final int BLOCK_BYTES = 1 << 14;

  /** An array's header, and the reference to it. */
  private static final int ROW_OVERHEAD = 24;

  private static final long LOW_SEVEN = 0x7F7F7F7F7F7F7F7FL;

  private Masks() {}

  /**
   * Returns null if the masks allow everything. {@code imageRows} is negative for a removed image.
   */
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
    markAllowed(eights);
    for (int word = 0; word < eights.length / 8; word++) {
      int at = 8 * word;
      // Bit j of byte i now stands for byte i of the j-th long.
      long square =
          (eights[at] >>> 7)
              | (eights[at + 1] >>> 6)
              | (eights[at + 2] >>> 5)
              | (eights[at + 3] >>> 4)
              | (eights[at + 4] >>> 3)
              | (eights[at + 5] >>> 2)
              | (eights[at + 6] >>> 1)
              | eights[at + 7];
      run[word] = square == 0 ? 0 : transposed(square);
    }
  }

  /**
   * Turns each byte that is not zero into 0x80, in a loop that becomes SIMD: {@code 0x00FF8001}
   * gives {@code 0x00808080}. Adding 0x7F carries any of a byte's low seven bits into its top one.
   */
  private static void markAllowed(long[] eights) {
    for (int i = 0; i < eights.length; i++) {
      eights[i] = (((eights[i] & LOW_SEVEN) + LOW_SEVEN) | eights[i]) & ~LOW_SEVEN;
    }
  }

  /** Moves bit 8i + j to 8j + i, by swapping the far corners of squares of side 2, 4 and 8. */
  private static long transposed(long square) {
    long twos = swapped(square, 0x00AA00AA00AA00AAL, 7);
    long fours = swapped(twos, 0x0000CCCC0000CCCCL, 14);
    return swapped(fours, 0x00000000F0F0F0F0L, 28);
  }

  /** Exchanges the chosen bits with those that lie this far above them. */
  private static long swapped(long bits, long chosen, int distance) {
    long differing = (bits ^ (bits >>> distance)) & chosen;
    return bits ^ differing ^ (differing << distance);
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
