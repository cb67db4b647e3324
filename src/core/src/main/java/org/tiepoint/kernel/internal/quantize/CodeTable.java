package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.Panel;
import org.tiepoint.kernel.internal.simd.TileShape;

/** A short list of codes that every row is scored against: centres, or principal axes. */
public final class CodeTable {

  private static final int MOST_LANES = 512;

  /** Takes the scores of one row, which are valid until it returns. */
  public interface Reader {
    void read(int at, int[] scores);
  }

  private final Quantizer.Tiler tiler;
  private final Codes codes;
  private final Panel panel;

  public CodeTable(Quantizer.Tiler tiler, Codes codes) {
    this.tiler = tiler;
    this.codes = codes;
    this.panel = Panel.of(codes);
  }

  public Codes codes() {
    return codes;
  }

  public int count() {
    return codes.count;
  }

  /** Reads the scores of row {@code which[at]}, for each {@code at} in the range. */
  public void score(Codes rows, int[] which, int from, int to, Reader reader) {
    if (count() < TileShape.fewestLanes() && to - from >= Panel.LONG_LOOP) {
      Workers.SERIAL.ranges(
          to - from,
          1,
          MOST_LANES,
          (first, last) -> scoreByEntry(rows, which, from + first, from + last, reader));
      return;
    }
    int[][] scores = Panel.scores(to - from, count());
    for (int first = from; first < to; first += scores.length) {
      int tiled = Math.min(scores.length, to - first);
      tiler.tile(panel, rows, which, first, tiled, scores);
      for (int i = 0; i < tiled; i++) {
        reader.read(first + i, scores[i]);
      }
    }
  }

  private void scoreByEntry(Codes rows, int[] which, int from, int to, Reader reader) {
    Panel lanes = Panel.of(rows, Arrays.copyOfRange(which, from, to));
    int[] all = Ids.upTo(count());
    int[][] byEntry = new int[count()][];
    for (int first = 0; first < count(); first += Kernels.TILE_QUERIES) {
      int[][] scores = Panel.scores(count() - first, lanes.count);
      tiler.tile(lanes, codes, all, first, scores.length, scores);
      System.arraycopy(scores, 0, byEntry, first, scores.length);
    }
    int[] scores = Panel.scores(1, count())[0];
    for (int lane = 0; lane < lanes.count; lane++) {
      reader.read(from + lane, column(byEntry, lane, scores));
    }
  }

  /** A method of its own is compiled sooner than a loop in a method that is seldom called. */
  private static int[] column(int[][] table, int lane, int[] into) {
    for (int entry = 0; entry < table.length; entry++) {
      into[entry] = table[entry][lane];
    }
    return into;
  }

  /** The scores of every row. */
  public int[][] scoreAll(Codes rows) {
    int[][] all = new int[rows.count][];
    int length = Panel.wholeVectors(count());
    score(
        rows,
        Ids.upTo(rows.count),
        0,
        rows.count,
        (at, scores) -> all[at] = Arrays.copyOf(scores, length));
    return all;
  }
}
