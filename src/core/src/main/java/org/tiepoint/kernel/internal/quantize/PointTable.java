package org.tiepoint.kernel.internal.quantize;

import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;

/**
 * {@link Points} to score others against: the centroids, or the rows of a cell.
 *
 * <p>One multiplication gives several terms of an inner product. {@code (a + b·2^16)(d + c·2^16)}
 * is {@code ad + (ac + bd)·2^16} in 32 bits, as the last term overflows. So a table holds four
 * coordinates to a long, in reverse order, and negated. Whole longs give four terms at once, and
 * their halves two in each lane of a vector. What lands below the top 16 bits is too small to
 * carry.
 *
 * @param stride longs per point
 */
public record PointTable(int stride, long[] longs, int[] halfNorms) {
  public PointTable(int count, int coordinates) {
    this(coordinates / 4, new long[count * (coordinates / 4)], new int[count]);
  }

  public static PointTable of(Points points, int[] positions) {
    PointTable table = new PointTable(positions.length, 2 * points.stride);
    for (int i = 0; i < positions.length; i++) {
      table.set(i, points, positions[i]);
    }
    return table;
  }

  private void set(int row, Points points, int position) {
    for (int i = 0, at = position * points.stride; i < stride; i++, at += 2) {
      longs[row * stride + i] = reversed(points.words[at], points.words[at + 1]);
    }
    halfNorms[row] = points.halfNorms[position];
  }

  /** The long for two neighbouring words of a point. It is linear in each. */
  public static long reversed(int first, int second) {
    return -(((long) swapped(first) << 32) + swapped(second));
  }

  private static int swapped(int word) {
    return (word << 16) + Points.high(word);
  }

  public int count() {
    return halfNorms.length;
  }

  /** Some rows as the words that multiply those of {@link Points}, one after another. */
  public void copyWords(int from, int to, int[] into) {
    for (int i = from * stride, at = 0; i < to * stride; i++, at += 2) {
      into[at] = (int) ((longs[i] + (1L << 31)) >> 32);
      into[at + 1] = (int) longs[i];
    }
  }

  public static PointTable read(Input in, int count, int coordinates) {
    int[] halfNorms = in.readInts(count);
    long longs = (long) halfNorms.length * (coordinates / 4);
    Input.check(longs <= Limits.MAX_VALUES, "number of points");
    return new PointTable(coordinates / 4, in.readLongs((int) longs), halfNorms);
  }

  public void write(Output out) {
    out.writeInts(halfNorms);
    out.writeLongs(longs);
  }
}
