package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.simd.Lanes;

/**
 * {@link Points} to score others against: the centroids, or the rows of a cell.
 *
 * @param words {@code [word][row]}, with room for a whole vector at the last row
 */
public record PointTable(int[][] words, int[] halfNorms) {
  public static PointTable of(Points points, int[] positions) {
    PointTable table =
        new PointTable(
            room(points.stride, positions.length), Ids.pick(points.halfNorms, positions));
    points.gather(positions, 0, positions.length, points.stride, table.words);
    return table;
  }

  /** Allocates the words of a table with so many rows. */
  public static int[][] room(int stride, int rows) {
    int[][] words = new int[stride][];
    for (int word = 0; word < stride; word++) {
      words[word] = new int[Lanes.padded(rows)];
    }
    return words;
  }

  public int count() {
    return halfNorms.length;
  }

  /** Words per row. */
  public int stride() {
    return words.length;
  }

  /** The {@linkplain Points#factor factors} of some rows, one row after another. */
  public void copyFactors(int from, int to, int[] into) {
    for (int word = 0; word < words.length; word += 4) {
      copyFourWords(word, from, to, into);
    }
  }

  private void copyFourWords(int word, int from, int to, int[] into) {
    int[] a = words[word], b = words[word + 1], c = words[word + 2], d = words[word + 3];
    for (int row = from, at = word; row < to; row++, at += words.length) {
      into[at] = Points.factor(a[row]);
      into[at + 1] = Points.factor(b[row]);
      into[at + 2] = Points.factor(c[row]);
      into[at + 3] = Points.factor(d[row]);
    }
  }

  public static PointTable read(Input in, int count, int coordinates) {
    int[] halfNorms = in.readInts(count);
    int[][] words = new int[coordinates / 2][];
    for (int word = 0; word < words.length; word++) {
      words[word] = Arrays.copyOf(in.readInts(count), Lanes.padded(count));
    }
    return new PointTable(words, halfNorms);
  }

  public void write(Output out) {
    out.writeInts(halfNorms);
    for (int[] word : words) {
      out.writeInts(Arrays.copyOf(word, count()));
    }
  }
}
