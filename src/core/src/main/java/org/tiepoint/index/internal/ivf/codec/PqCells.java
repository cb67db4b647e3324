package org.tiepoint.index.internal.ivf.codec;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.quantize.Projection;

/**
 * Cells under product quantisation (Jégou, Douze and Schmid, 2011). A cell is decoded once for all
 * the queries that visit it, and scanned like any other. That gives the paper's asymmetric
 * distance, from the unquantised query to the decoded row, and the shortlist is reranked exactly.
 */
public final class PqCells implements Cells {
  private final Shortlist shortlist;
  private final int[][] members;

  /** Each code byte stands for this many words of a point. */
  private final int pairs;

  /** {@code [word][entry]}. */
  private final int[][] decodedWords;

  /** The variance of the quantisation error along each axis. */
  private final float variance;

  /** Per cell, one run of bytes per codebook. */
  private final byte[][] entries;

  private final int[][] halfNorms;

  private PqCells(
      Shortlist shortlist,
      int[][] members,
      int pairs,
      int[][] decodedWords,
      float variance,
      byte[][] entries) {
    this.shortlist = shortlist;
    this.members = members;
    this.pairs = pairs;
    this.decodedWords = decodedWords;
    this.variance = variance;
    this.entries = entries;
    this.halfNorms = new int[members.length][];
    Arrays.setAll(halfNorms, this::halfNorms);
  }

  private static int codebooks(int words, int pairs) {
    return (words + pairs - 1) / pairs;
  }

  /**
   * Fits codebooks, and encodes every cell.
   *
   * @param sample what the codebooks are fitted to
   * @param points gives those of a cell
   */
  public static Cells encode(
      Shortlist shortlist,
      int[][] members,
      int pairs,
      Points sample,
      IntFunction<CellPoints> points,
      long seed,
      Workers workers) {
    Codebook[] books = new Codebook[codebooks(sample.stride, pairs)];
    workers.each(
        books.length,
        book ->
            books[book] =
                new Codebook(
                    sample,
                    book * pairs,
                    Math.min(pairs, sample.stride - book * pairs),
                    new SplittableRandom(seed + book)));
    int[][] decodedWords = new int[sample.stride][];
    Arrays.setAll(decodedWords, w -> books[w / pairs].words[w % pairs]);
    byte[][] entries = new byte[members.length][];
    AtomicLong squaredError = new AtomicLong();
    workers.each(
        members.length, cell -> entries[cell] = encode(points.apply(cell), books, squaredError));
    double coordinates = 2.0 * sample.stride * shortlist.space().usableCount();
    float variance = (float) ((double) squaredError.get() / coordinates);
    return new PqCells(shortlist, members, pairs, decodedWords, variance, entries);
  }

  private static byte[] encode(CellPoints cell, Codebook[] books, AtomicLong squaredError) {
    int[] positions = cell.positions();
    byte[] entries = new byte[Math.multiplyExact(positions.length, books.length)];
    int[] distances = new int[Codebook.SIZE];
    long error = 0;
    for (int book = 0; book < books.length; book++) {
      for (int row = 0; row < positions.length; row++) {
        int entry = books[book].nearest(cell.points(), positions[row], distances);
        entries[book * positions.length + row] = (byte) entry;
        error += distances[entry];
      }
    }
    squaredError.addAndGet(error);
    return entries;
  }

  private int word(int cell, int row, int word) {
    return decodedWords[word][entries[cell][word / pairs * members[cell].length + row] & 0xFF];
  }

  /** Entries may combine to a point just outside the ball, which then scores a little too low. */
  private int[] halfNorms(int cell) {
    int[] norms = new int[members[cell].length];
    for (int row = 0; row < norms.length; row++) {
      int squaredNorm = 0;
      for (int w = 0; w < decodedWords.length; w++) {
        int low = Points.low(word(cell, row, w)), high = Points.high(word(cell, row, w));
        squaredNorm += low * low + high * high;
      }
      norms[row] = Math.min(squaredNorm + 1, Points.RADIUS * Points.RADIUS) / 2;
    }
    return norms;
  }

  public static Cells read(Input in, Shortlist shortlist, int[][] members, int pairs) {
    float variance = in.readFloat();
    int[][] decodedWords = new int[shortlist.projection().components() / 2][];
    Arrays.setAll(decodedWords, w -> in.readInts(Codebook.SIZE));
    int books = codebooks(decodedWords.length, pairs);
    byte[][] entries = new byte[members.length][];
    Arrays.setAll(entries, cell -> in.readBytes(members[cell].length * books));
    return new PqCells(shortlist, members, pairs, decodedWords, variance, entries);
  }

  @Override
  public void write(Output out) {
    out.writeFloat(variance);
    for (int[] words : decodedWords) {
      out.writeInts(words);
    }
    for (byte[] cell : entries) {
      out.writeBytes(cell);
    }
  }

  @Override
  public long unstoredBytes() {
    return (long) Integer.BYTES * shortlist.space().usableCount();
  }

  @Override
  public int[] rows(int cell) {
    return members[cell];
  }

  @Override
  public CellScan scan(Visitors visitors) {

    int largest = Arrays.stream(members).mapToInt(rows -> rows.length).max().orElse(0);
    int[][] decoded = PointTable.room(decodedWords.length, largest);
    return new GridScan(shortlist, Projection.ROUNDING_VARIANCE + variance, members, visitors) {
      @Override
      PointTable table(int cell) {
        for (int w = 0; w < decoded.length; w++) {
          decode(cell, w, decoded[w]);
        }
        return new PointTable(decoded, halfNorms[cell]);
      }
    };
  }

  private void decode(int cell, int word, int[] into) {
    int rows = members[cell].length, first = word / pairs * rows;
    byte[] codes = entries[cell];
    int[] book = decodedWords[word];
    for (int row = 0; row < rows; row++) {
      into[row] = book[codes[first + row] & 0xFF];
    }
  }
}
