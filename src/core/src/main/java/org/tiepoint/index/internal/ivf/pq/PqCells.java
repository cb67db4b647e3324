package org.tiepoint.index.internal.ivf.pq;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.ivf.Cells;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.GridCodes;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * Cells under product quantisation (Jégou, Douze and Schmid, 2011). A cell is decoded once for all
 * the queries that visit it, and tiled like any other. That gives the paper's asymmetric distance,
 * from the unquantised query to the decoded row, and the shortlist is re-ranked exactly.
 */
final class PqCells implements Cells {
  /** {@code [word][entry]}. */
  private final int[][] decodedWords;

  private final int pairs;
  private final float slack;

  /** Per cell, one run of bytes per codebook. */
  private final byte[][] entries;

  private final int[][] biases;
  private final int largestCell;

  private PqCells(int[][] decodedWords, int pairs, float slack, byte[][] entries, int[][] biases) {
    this.decodedWords = decodedWords;
    this.pairs = pairs;
    this.slack = slack;
    this.entries = entries;
    this.biases = biases;
    this.largestCell = Arrays.stream(biases).mapToInt(cell -> cell.length).max().orElse(0);
  }

  private static int codebooks(int stride, int pairs) {
    return (stride + pairs - 1) / pairs;
  }

  static Cells encode(Codes codes, int[][] members, Build build) {
    int pairs = PqFamily.PAIRS.intOf(build.spec());
    Codebook[] books = new Codebook[codebooks(codes.stride, pairs)];
    build
        .workers()
        .each(
            books.length,
            book ->
                books[book] =
                    new Codebook(
                        codes,
                        book * pairs,
                        Math.min(pairs, codes.stride - book * pairs),
                        new SplittableRandom(build.spec().seed() + book)));
    int[][] decodedWords = new int[codes.stride][];
    Arrays.setAll(decodedWords, w -> books[w / pairs].words[w % pairs]);

    byte[][] entries = new byte[members.length][];
    int[][] biases = new int[members.length][];
    AtomicLong squaredError = new AtomicLong();
    build
        .workers()
        .each(
            members.length,
            cell -> {
              int rows = members[cell].length;
              entries[cell] = new byte[Math.multiplyExact(rows, books.length)];
              int[] distances = new int[Codebook.SIZE];
              long error = 0;
              for (int book = 0; book < books.length; book++) {
                for (int row = 0; row < rows; row++) {
                  int entry = books[book].nearest(codes, members[cell][row], distances);
                  entries[cell][book * rows + row] = (byte) entry;
                  error += distances[entry];
                }
              }
              squaredError.addAndGet(error);
              biases[cell] = biases(decodedWords, pairs, entries[cell], rows);
            });
    float slack = (float) Math.sqrt((double) squaredError.get() / codes.count + codes.stride / 6.0);
    return new PqCells(decodedWords, pairs, slack, entries, biases);
  }

  private static int[] biases(int[][] decodedWords, int pairs, byte[] entries, int rows) {
    int[] biases = new int[rows];
    for (int row = 0; row < rows; row++) {
      int squaredNorm = 0;
      int lowSum = 0;
      for (int w = 0; w < decodedWords.length; w++) {
        int word = decodedWords[w][entries[w / pairs * rows + row] & 0xFF];
        squaredNorm +=
            GridCodes.low(word) * GridCodes.low(word) + GridCodes.high(word) * GridCodes.high(word);
        lowSum += GridCodes.low(word);
      }
      biases[row] = GridCodes.bias(squaredNorm, lowSum);
    }
    return biases;
  }

  static Cells read(Input in, int[][] members, int stride, int pairs) {
    float slack = in.readFloat();
    int[][] decodedWords = new int[stride][];
    Arrays.setAll(decodedWords, w -> in.readInts(Codebook.SIZE));
    byte[][] entries = new byte[members.length][];
    int[][] biases = new int[members.length][];
    for (int cell = 0; cell < members.length; cell++) {
      entries[cell] = in.readBytes(members[cell].length * codebooks(stride, pairs));
      biases[cell] = in.readInts(members[cell].length);
    }
    return new PqCells(decodedWords, pairs, slack, entries, biases);
  }

  @Override
  public void write(Output out) {
    out.writeFloat(slack);
    for (int[] words : decodedWords) {
      out.writeInts(words);
    }
    for (int cell = 0; cell < entries.length; cell++) {
      out.writeBytes(entries[cell]);
      out.writeInts(biases[cell]);
    }
  }

  @Override
  public IntFunction<Panel> reader() {
    Panel scratch = new Panel(largestCell, decodedWords.length);
    scratch.slack = slack;
    return cell -> {
      int rows = biases[cell].length;
      scratch.count = rows;
      System.arraycopy(biases[cell], 0, scratch.bias, 0, rows);
      for (int w = 0; w < decodedWords.length; w++) {
        decode(entries[cell], w / pairs * rows, decodedWords[w], scratch.words[w], rows);
      }
      return scratch;
    };
  }

  private static void decode(byte[] entries, int at, int[] words, int[] into, int rows) {
    for (int row = 0; row < rows; row++) {
      into[row] = words[entries[at + row] & 0xFF];
    }
  }
}
