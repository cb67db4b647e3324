package org.tiepoint.cli.internal.library;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tiepoint.data.Descriptors;

/**
 * What a program has done to OpenCV's SIFT before storing it, as the rows themselves tell.
 *
 * @param root whether they are RootSIFT
 * @param length of each row
 */
public record SiftForm(boolean root, double length) {
  public static final SiftForm PLAIN = new SiftForm(false, 512);

  private static final int WIDTH = 128;
  private static final int SAMPLED_ROWS = 64;

  /** Rounding to bytes changes a length by less than this share. */
  private static final double TOLERANCE = 0.03;

  /** SIFT's least step is 1/512 of its length, and the root of that step is at least 1/77 of it. */
  private static final double LEAST_ROOT = 0.01;

  /** Returns nothing for rows that cannot be SIFT, which is never negative and has one length. */
  public static Optional<SiftForm> of(Descriptors rows) {
    if (rows.width() != WIDTH || rows.type() == Descriptors.Type.BITS) {
      return Optional.empty();
    }
    int count = Math.min(SAMPLED_ROWS, rows.rows());
    float[] values =
        rows.select(
                IntStream.range(0, count)
                    .map(i -> (int) ((long) i * rows.rows() / count))
                    .toArray())
            .toFloats();
    double[] lengths =
        IntStream.range(0, count)
            .mapToDouble(row -> length(values, row * WIDTH))
            .filter(each -> each > 0)
            .sorted()
            .toArray();
    double least =
        IntStream.range(0, values.length)
            .mapToDouble(i -> values[i])
            .filter(value -> value != 0)
            .min()
            .orElse(-1);
    if (!(least > 0)) {
      return Optional.empty();
    }
    double median = lengths[lengths.length / 2];
    boolean alike =
        2 * Arrays.stream(lengths).filter(each -> isNear(each, median)).count() > lengths.length;
    double length = isNear(median, PLAIN.length) ? PLAIN.length : median;
    return alike
        ? Optional.of(new SiftForm(least > LEAST_ROOT * median, length))
        : Optional.empty();
  }

  private static boolean isNear(double length, double other) {
    return Math.abs(length - other) <= TOLERANCE * other;
  }

  private static double length(float[] values, int from) {
    return Math.sqrt(
        IntStream.range(from, from + WIDTH).mapToDouble(i -> (double) values[i] * values[i]).sum());
  }

  public boolean hasLengthOf(SiftForm other) {
    return isNear(length, other.length);
  }

  /** Converts rows of another form to this one. At OpenCV's length, values are whole bytes. */
  public Descriptors convert(Descriptors rows, SiftForm from) {
    float[] values = rows.toFloats();
    double power = root == from.root ? 1 : root ? 0.5 : 2;
    for (int at = 0; at < values.length; at += WIDTH) {
      for (int i = at; i < at + WIDTH; i++) {
        values[i] = (float) Math.pow(values[i], power);
      }
      double factor = length / Math.max(Double.MIN_NORMAL * length, length(values, at));
      for (int i = at; i < at + WIDTH; i++) {
        double value = values[i] * factor;
        values[i] = (float) (length == PLAIN.length ? Math.min(255, Math.rint(value)) : value);
      }
    }
    return Descriptors.ofFloats(values, WIDTH);
  }
}
