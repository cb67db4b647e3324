package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.GridCodes;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;

/**
 * Centres and scales rows so that they fill the ball of {@link GridCodes}, and rounds them. The
 * distance between two codes exceeds the scaled true distance by no more than their slacks, which
 * is what keeps exact search exact.
 */
final class Rounding {
  private static final Kernels KERNELS = KernelSet.CHOSEN;
  private static final int SAMPLE = 128;

  /** Coordinates are first taken to 256ths, to measure the rounding error. */
  private static final int ONE = 256;

  /** Bounds coordinates in 256ths. Like the ball, it only brings points closer. */
  private static final int CLAMP = 1 << 22;

  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
  private static final long HALVES = 0x0080008000800080L;

  private final float[] centre;
  private final float scale;
  private final int stride;

  /** For byte rows, the scale is a number of 256ths and the centre a grid point; else 0. */
  private final int multiplier;

  private final int[] places;
  private final long[] centreBytes;
  private final long[] unscaledCentre;
  private final int[] centreWords;
  private final long[] noError;

  private Rounding(float[] centre, float scale, boolean bytes) {
    this.centre = centre;
    this.scale = scale;
    this.stride = GridCodes.strideFor(centre.length);
    this.multiplier = bytes ? (int) (scale * ONE) : 0;
    this.centreBytes = new long[stride / 4];
    this.unscaledCentre = new long[stride / 4];
    this.centreWords = new int[stride];
    this.places = new int[centre.length];
    for (int d = 0; d < places.length; d++) {
      places[d] = word(d) + (isHigh(d) ? stride : 0);
    }
    this.noError = new long[centreBytes.length];
    Arrays.fill(noError, HALVES | HALVES << 8);
    for (int d = 0; bytes && d < centre.length; d++) {
      int coordinate = Math.round(centre[d] * scale);
      centreBytes[d / 8] |= (long) coordinate << (8 * d);
      unscaledCentre[d / 8] |= (long) Math.min(0xFF, Math.round(centre[d])) << (8 * d);
      centreWords[word(d)] += coordinate << (isHigh(d) ? 16 : 0);
    }
  }

  /**
   * Where a dimension goes: in the order in which masks take a long of eight bytes apart. Its even
   * bytes give the words (0, 2) and (4, 6), low half first, and its odd bytes (1, 3) and (5, 7).
   */
  private static int word(int dimension) {
    return dimension / 8 * 4 + dimension % 2 * 2 + dimension / 4 % 2;
  }

  private static boolean isHigh(int dimension) {
    return (dimension & 2) != 0;
  }

  /** The index of a dimension in a point for {@link GridCodes#put}. */
  int place(int dimension) {
    return places[dimension];
  }

  static Rounding fit(MetricSpace space, SplittableRandom random) {
    int width = space.dimensions();
    float[] sample = space.coordinates(Ids.sample(space.usable(), SAMPLE, random));
    float[] centre = new float[width];
    double radius = 0;
    // The second pass leaves out wild rows, which would otherwise drag the centre from the rest.
    double farthest = Double.POSITIVE_INFINITY;
    double[] radii = new double[sample.length / width];
    for (int pass = 0; pass < 2 && radii.length > 0; pass++) {
      centre = meanWithin(sample, width, radii, farthest);
      for (int i = 0; i < radii.length; i++) {
        radii[i] = distance(sample, i * width, centre);
      }
      double[] sorted = radii.clone();
      Arrays.sort(sorted);
      double largest = sorted[sorted.length - 1];
      farthest = sorted[sorted.length / 2] > 0 ? 4 * sorted[sorted.length / 2] : largest;
      radius = Math.min(largest, farthest);
      if (largest <= farthest) {
        break;
      }
    }
    float scale = (float) Math.min(1e15, Math.max(1e-18, 0.97 * GridCodes.RADIUS / radius));
    if (!(space.rows() instanceof ByteRows)) {
      return new Rounding(centre, scale, false);
    }
    scale = (float) Math.max(1, Math.min(ONE, (int) (scale * ONE))) / ONE;
    for (int d = 0; d < width; d++) {
      centre[d] = (float) Math.round(centre[d] * scale) / scale;
    }
    return new Rounding(centre, scale, true);
  }

  private static float[] meanWithin(float[] points, int width, double[] radii, double farthest) {
    double[] sums = new double[width];
    int count = 0;
    for (int i = 0; i < radii.length; i++) {
      if (radii[i] <= farthest) {
        count++;
        for (int d = 0; d < width; d++) {
          sums[d] += points[i * width + d];
        }
      }
    }
    float[] mean = new float[width];
    for (int d = 0; d < width; d++) {
      mean[d] = (float) (sums[d] / count);
    }
    return mean;
  }

  private static double distance(float[] points, int at, float[] centre) {
    double sum = 0;
    for (int d = 0; d < centre.length; d++) {
      double gap = (double) points[at + d] - centre[d];
      sum += gap * gap;
    }
    return Math.sqrt(sum);
  }

  static Rounding read(Input in, MetricSpace space) {
    return new Rounding(
        in.readFloats(space.dimensions()), in.readFloat(), space.rows() instanceof ByteRows);
  }

  void write(Output out) {
    out.writeFloats(centre);
    out.writeFloat(scale);
  }

  float scale() {
    return scale;
  }

  int stride() {
    return stride;
  }

  /**
   * @param measured whether slacks must be bounds and biases hold norms; a projection needs neither
   */
  void encode(
      MetricSpace space, int[] ids, int from, int to, Codes codes, int at, boolean measured) {
    int width = centre.length;
    float[] row = new float[width];
    int[] point = new int[2 * stride];
    long[] rounded = new long[centreBytes.length];
    long[] errors = noError.clone();
    // Covers the truncation to 256ths, and float rounding before it.
    float unmeasured = 2 * (float) Math.sqrt(width);
    int typicalError = ONE * ONE / 12 * width;
    for (int i = from; i < to; i++) {
      int position = at + i - from;
      int squaredError;
      if (multiplier > 0
          && space.rows() instanceof ByteRows bytes
          && roundBytes(bytes, ids[i], measured, rounded, errors, codes, position)) {
        squaredError =
            measured ? KERNELS.squaredL2(errors, 0, noError, 0, errors.length) : typicalError;
        codes.slack[position] = 0;
      } else {
        space.coordinates(ids[i], row, 0);
        squaredError = roundFloats(row, point);
        GridCodes.put(point, 0, codes, position);
        if (!measured) {
          codes.bias[position] = GridCodes.biasWithoutNorm(codes, position);
        }
      }
      codes.slack[position] += ((float) Math.sqrt(squaredError) + unmeasured) / ONE;
    }
  }

  /**
   * Rounds four bytes with one multiplication, each in a 16-bit lane. With a scale of 100 256ths,
   * the byte 200 becomes 200 × 100 + 128 = 0x4EA0. The high byte, 78, is the rounded coordinate.
   * The low byte is its error in 256ths, plus 128.
   *
   * @return false for a row outside the ball, which must be rounded as floats
   */
  private boolean roundBytes(
      ByteRows rows,
      int row,
      boolean measured,
      long[] rounded,
      long[] errors,
      Codes codes,
      int position) {
    long[] source = rows.words();
    int longs = rows.stride();
    int[] words = codes.words;
    int start = position * stride;
    int sum = 0;
    for (int i = 0; i < rounded.length; i++) {
      long bytes = i < longs ? source[row * longs + i] : 0;
      long even = (bytes & EVEN_BYTES) * multiplier + HALVES;
      long odd = (bytes >>> 8 & EVEN_BYTES) * multiplier + HALVES;
      if (measured) {
        errors[i] = (even & EVEN_BYTES) | (odd & EVEN_BYTES) << 8;
        rounded[i] = (even >>> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES);
      }
      even = even >>> 8 & EVEN_BYTES;
      odd = odd >>> 8 & EVEN_BYTES;
      int w0 = (int) even + GridCodes.LIFT - centreWords[4 * i];
      int w1 = (int) (even >>> 32) + GridCodes.LIFT - centreWords[4 * i + 1];
      int w2 = (int) odd + GridCodes.LIFT - centreWords[4 * i + 2];
      int w3 = (int) (odd >>> 32) + GridCodes.LIFT - centreWords[4 * i + 3];
      words[start + 4 * i] = w0;
      words[start + 4 * i + 1] = w1;
      words[start + 4 * i + 2] = w2;
      words[start + 4 * i + 3] = w3;
      sum += ((w0 + w1 + w2 + w3) & 0xFFFF) - 4 * GridCodes.LIFT;
    }
    if (!measured) {
      codes.bias[position] = GridCodes.bias(0, sum);
      // Axes are shorter than the radius, which leaves room for the error of rounding.
      return (float) KERNELS.squaredL2(source, row * longs, unscaledCentre, 0, longs)
              * scale
              * scale
          <= GridCodes.RADIUS * GridCodes.RADIUS;
    }
    int squaredNorm = KERNELS.squaredL2(rounded, 0, centreBytes, 0, rounded.length);
    codes.bias[position] = GridCodes.bias(squaredNorm, sum);
    return squaredNorm <= GridCodes.RADIUS * GridCodes.RADIUS;
  }

  private int roundFloats(float[] row, int[] point) {
    int squaredError = 0;
    for (int d = 0; d < row.length; d++) {
      int fixed = Math.max(-CLAMP, Math.min(CLAMP, (int) ((row[d] - centre[d]) * scale * ONE)));
      int coordinate = (fixed + ONE / 2) >> 8;
      point[places[d]] = coordinate;
      squaredError += (fixed - coordinate * ONE) * (fixed - coordinate * ONE);
    }
    return squaredError;
  }
}
