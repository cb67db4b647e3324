package org.tiepoint.index.internal.ivf.codec.signs;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * A cell of {@code ivf-signs}, from its shortest row to its longest. Rows of about one length need
 * about the same cosine to be near a query, so each block of them has one limit for its signs.
 */
final class SortedCell {
  private static final int BLOCK = 4 * Long.SIZE;
  private static final int STEPS = 256;
  private static final int FLOATS_PER_LINE = 16;

  private static final int CENTRE_SAMPLE = 48;

  /** Squares of lengths up to this one do not overflow. A row beyond it counts as this long. */
  static final float LONGEST = 0x1p60f;

  /** The most picked signs that are plausibly wrong at each cosine from -1 to 1. */
  private static final int[] MOST_WRONG = new int[STEPS + 1];

  static {
    int wrong = Long.SIZE;
    for (int step = 0; step <= STEPS; step++) {
      while (Cosines.BY_WRONG_PICKS[wrong] < 2f * step / STEPS - 1) {
        wrong--;
      }
      MOST_WRONG[step] = wrong;
    }
  }

  final SignEncoder.Centre centre;
  final int[] rows;

  /** The signs transposed, one array for each word, and padded to 64 rows. */
  final long[][] signs;

  private final float[] lengths;

  private SortedCell(SignEncoder.Centre centre, int[] rows, long[][] signs, float[] lengths) {
    this.centre = centre;
    this.rows = rows;
    this.signs = signs;
    this.lengths = lengths;
  }

  static SortedCell encode(MetricSpace space, int[] members, SignEncoder.Rotation rotation) {
    // Any centre gives right answers; one near the mean gives them soonest.
    int[] sample =
        Ids.sample(members, Math.max(CENTRE_SAMPLE, members.length / 64), new SplittableRandom(0));
    SignEncoder.Centre centre = SignEncoder.Centre.near(space.mean(sample), space);
    SignEncoder encoder = new SignEncoder(space, rotation);
    long[] unsorted = new long[SignEncoder.WORDS * members.length];
    long[] order = new long[members.length];
    for (int i = 0; i < members.length; i++) {
      float length = encoder.rotate(members[i], centre);
      encoder.writeSigns(unsorted, SignEncoder.WORDS * i);
      order[i] = Ranked.pack(length <= LONGEST ? length : LONGEST, i);
    }
    Arrays.sort(order);
    SortedCell cell =
        new SortedCell(
            centre,
            new int[order.length],
            new long[SignEncoder.WORDS][padded(order.length)],
            new float[order.length]);
    for (int i = 0; i < order.length; i++) {
      int position = Ranked.id(order[i]);
      cell.rows[i] = members[position];
      cell.lengths[i] = Ranked.value(order[i]);
      for (int word = 0; word < SignEncoder.WORDS; word++) {
        cell.signs[word][i] = unsorted[SignEncoder.WORDS * position + word];
      }
    }
    return cell;
  }

  private static int padded(int rows) {
    return (rows + Long.SIZE - 1) & -Long.SIZE;
  }

  static SortedCell read(Input in, MetricSpace space, int[] rows) {
    SignEncoder.Centre centre = SignEncoder.Centre.near(in.readFloats(space.dimensions()), space);
    long[][] signs = new long[SignEncoder.WORDS][];
    Arrays.setAll(signs, word -> Arrays.copyOf(in.readLongs(rows.length), padded(rows.length)));
    return new SortedCell(centre, rows, signs, in.readFloats(rows.length));
  }

  void write(Output out) {
    out.writeFloats(centre.point());
    for (long[] word : signs) {
      out.writeLongs(Arrays.copyOf(word, rows.length));
    }
    out.writeFloats(lengths);
  }

  float medianLength() {
    return lengths.length == 0 ? 0 : lengths[lengths.length / 2];
  }

  /** Reads the lengths through once. Memory serves that far sooner than one here and one there. */
  int fetch() {
    int sum = 0;
    for (int at = 0; at < lengths.length; at += FLOATS_PER_LINE) {
      sum += Float.floatToRawIntBits(lengths[at]);
    }
    return sum;
  }

  /**
   * Writes, for each 64 rows, how many picked signs may be wrong in a row within this raw distance.
   */
  void mostWrong(float length, float rawDistance, int[] into) {
    float excess = length * length - rawDistance;
    // Of all lengths, this one needs the least cosine.
    float easiest = excess > 0 ? (float) Math.sqrt(excess) : 0;
    for (int first = 0; first < rows.length; first += BLOCK) {
      int last = Math.min(rows.length, first + BLOCK) - 1;
      float shortest = lengths[first], longest = lengths[last];
      float other = easiest < shortest ? shortest : easiest > longest ? longest : easiest;
      int wrong = mostWrong((excess + other * other) / (2 * length * other));
      for (int word = first / Long.SIZE; word <= last / Long.SIZE; word++) {
        into[word] = wrong;
      }
    }
  }

  /** NaN, from a length of zero, rules out nothing. */
  private static int mostWrong(float cosine) {
    if (cosine > Cosines.PARALLEL) {
      return -1;
    }
    return cosine > -1 ? MOST_WRONG[(int) ((cosine + 1) * (STEPS / 2))] : Long.SIZE;
  }

  /** The least plausible raw distances from a query, by all signs. */
  void estimate(
      QuerySigns query, float length, float[] cosines, int[] positions, int count, float[] into) {
    long[] a = signs[0], b = signs[1], c = signs[2], d = signs[3];
    for (int i = 0; i < count; i++) {
      int at = positions[i];
      float cosine = cosines[query.disagreement(a[at], b[at], c[at], d[at])];
      into[i] = Cosines.squaredDistance(length, lengths[at], cosine);
    }
  }
}
