package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.GridCodes;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * Centres and scales rows so that they fill the ball of {@link GridCodes}, and rounds them. The
 * distance between two codes exceeds the scaled true distance by no more than their slacks, which
 * is what keeps exact search exact.
 */
final class GridQuantizer implements Quantizer {
  private static final Kernels KERNELS = KernelSet.CHOSEN;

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
  private final int[] centreWords;
  private final long[] noError;

  private GridQuantizer(float[] centre, float scale, boolean bytes) {
    this.centre = centre;
    this.scale = scale;
    this.stride = GridCodes.strideFor(centre.length);
    this.multiplier = bytes ? (int) (scale * ONE) : 0;
    this.centreBytes = new long[stride / 4];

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

  static GridQuantizer fit(MetricSpace space) {
    Ball ball = Ball.around(space, new SplittableRandom(0));
    float[] centre = ball.centre();
    float scale = ball.scaleTo(0.97 * GridCodes.RADIUS);
    if (!(space.rows() instanceof ByteRows)) {
      return new GridQuantizer(centre, scale, false);
    }
    scale = (float) Math.max(1, Math.min(ONE, (int) (scale * ONE))) / ONE;
    for (int d = 0; d < centre.length; d++) {
      centre[d] = (float) Math.round(centre[d] * scale) / scale;
    }
    return new GridQuantizer(centre, scale, true);
  }

  @Override
  public int stride() {
    return stride;
  }

  @Override
  public void tile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    KERNELS.gridTile(panel, queries, which, from, count, scores);
  }

  @Override
  public float scorePerRaw() {
    return scale * scale / 2;
  }

  @Override
  public boolean isLossless() {
    return false;
  }

  @Override
  public Codes encode(MetricSpace space, int[] ids) {
    Codes codes = new Codes(ids.length, stride);
    float[] row = new float[centre.length];
    int[] point = new int[2 * stride];
    long[] rounded = new long[centreBytes.length];
    long[] errors = noError.clone();
    // Covers the truncation to 256ths, and float rounding before it.
    float unmeasured = 2 * (float) Math.sqrt(centre.length);
    for (int i = 0; i < ids.length; i++) {
      int squaredError;
      if (multiplier > 0
          && space.rows() instanceof ByteRows bytes
          && roundBytes(bytes, ids[i], rounded, errors, codes, i)) {
        squaredError = KERNELS.squaredL2(errors, 0, noError, 0, errors.length);
      } else {
        space.coordinates(ids[i], row, 0);
        squaredError = roundFloats(row, point);
        GridCodes.put(point, 0, codes, i);
      }
      codes.slack[i] += ((float) Math.sqrt(squaredError) + unmeasured) / ONE;
    }
    return codes;
  }

  /**
   * Rounds four bytes with one multiplication, each in a 16-bit lane. With a scale of 100 256ths,
   * the byte 200 becomes 200 × 100 + 128 = 0x4EA0. The high byte, 78, is the rounded coordinate.
   * The low byte is its error in 256ths, plus 128.
   *
   * @return false for a row outside the ball, which must be rounded as floats
   */
  private boolean roundBytes(
      ByteRows rows, int row, long[] rounded, long[] errors, Codes codes, int position) {
    long[] source = rows.words();
    int longs = rows.stride();
    int[] words = codes.words;
    int start = position * stride;
    int sum = 0;
    for (int i = 0; i < rounded.length; i++) {
      long bytes = i < longs ? source[row * longs + i] : 0;
      long even = (bytes & EVEN_BYTES) * multiplier + HALVES;
      long odd = (bytes >>> 8 & EVEN_BYTES) * multiplier + HALVES;
      errors[i] = (even & EVEN_BYTES) | (odd & EVEN_BYTES) << 8;
      rounded[i] = (even >>> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES);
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
