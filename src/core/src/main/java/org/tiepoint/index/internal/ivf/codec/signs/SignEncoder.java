package org.tiepoint.index.internal.ivf.codec.signs;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * Turns a row, seen from a centre, into its length and the signs of 256 randomly rotated
 * coordinates. The share of signs in which two rows differ estimates the angle between them
 * (Charikar, 2002). Belongs to one thread. Lengths are taken with the plain kernels: the vector
 * ones would gain less than it costs to compile this class again when they take over.
 *
 * <p>A round of the rotation flips signs at random and applies a Walsh-Hadamard transform, on four
 * 16-bit lanes to a long. A long stands for the sum {@code a + b·2^16 + c·2^32 + d·2^48}, so that
 * adding longs adds their lanes. A negative lane then borrows one from the next: (-1, 5, 0, 0) is
 * stored as {@code 0x0004_FFFF}. Moving or flipping lanes is thus off by one or two, in hundreds.
 */
public final class SignEncoder {
  public static final int BITS = 256;
  public static final int WORDS = BITS / Long.SIZE;

  /**
   * Every row gets one more coordinate, of this share of its length. Without it, a row of equal or
   * few values is rotated onto a lattice, with many coordinates at zero, where signs say nothing.
   */
  public static final float DITHER = 0.2f;

  private static final int LONGS = BITS / 4;
  private static final long ONE_PER_LANE = 0x0001000100010001L;
  private static final long SIGN_PER_LANE = ONE_PER_LANE << 15;
  private static final long EVEN_BYTES = 0xFF * ONE_PER_LANE;

  /** The deviation of a rotated coordinate. A lane has room for eight of them. */
  static final float DEVIATION = 4096;

  /** The binary digits that {@link #rotateToBytes} drops. */
  private static final int FINER_BITS = 5;

  /** The point that rows are seen from, as coordinates and, for rows of bytes, as bytes. */
  public record Centre(float[] point, long[] bytes) {
    /** The nearest centre to a point that suits these rows. Takes ownership of the array. */
    public static Centre near(float[] point, MetricSpace space) {
      if (!(space.rows() instanceof ByteRows)) {
        return new Centre(point, new long[0]);
      }

      long[] bytes = new long[(point.length + 7) / 8];
      for (int d = 0; d < point.length; d++) {
        int value = (int) (point[d] + 0.5f) & 0xFF;
        bytes[d / 8] |= (long) value << (8 * d);
        point[d] = (float) value;
      }
      return new Centre(point, bytes);
    }
  }

  /**
   * The random part of the encoding.
   *
   * @param flips for two copies of a row
   * @param secondFlips for the second round
   * @param dither small numbers to start the sums from
   */
  public record Rotation(long[] flips, long[] secondFlips, long[] dither) {
    public static Rotation draw(MetricSpace space, SplittableRandom random) {
      return new Rotation(
          drawLanes(2 * laneWords(space), ONE_PER_LANE, 0xFFFF, random),
          drawLanes(LONGS, ONE_PER_LANE, 0x3FFF, random),
          drawLanes(LONGS, 3 * ONE_PER_LANE, 2, random));
    }

    private static long[] drawLanes(int count, long mask, int factor, SplittableRandom random) {
      long[] lanes = new long[count];
      for (int i = 0; i < count; i++) {
        lanes[i] = (random.nextLong() & mask) * factor;
      }
      return lanes;
    }

    public static Rotation read(Input in, MetricSpace space) {
      return new Rotation(
          in.readLongs(2 * laneWords(space)), in.readLongs(LONGS), in.readLongs(LONGS));
    }

    public void write(Output out) {
      out.writeLongs(flips);
      out.writeLongs(secondFlips);
      out.writeLongs(dither);
    }
  }

  private final MetricSpace space;
  private final long[] flips;
  private final long[] secondFlips;
  private final long[] dither;
  private final long[] lanes;
  private final float[] point;

  /** A narrow row is spread out over the longs, so that the second round mixes all of it. */
  private final int spacing;

  private final long[] rotated = new long[LONGS];
  private final long[] spare = new long[LONGS];
  private float deviation;

  public SignEncoder(MetricSpace space, Rotation rotation) {
    this.space = space;
    this.flips = rotation.flips;
    this.secondFlips = rotation.secondFlips;
    this.dither = rotation.dither;
    this.lanes = new long[laneWords(space)];

    this.point = new float[4 * lanes.length];
    this.spacing = Math.max(1, Integer.highestOneBit(LONGS / flips.length));
  }

  private static int laneWords(MetricSpace space) {
    return (space.dimensions() + 7) / 8 * 2;
  }

  /** Rotates a row, for {@link #writeSigns}, and returns its distance from the centre. */
  public float rotate(int row, Centre centre) {
    float length;
    if (!(space.rows() instanceof ByteRows bytes) || centre.bytes.length == 0) {
      length = loadFloats(row, centre.point);

    } else {
      length = loadBytes(bytes.words(), row * bytes.stride(), centre.bytes);
    }
    if (deviation > DEVIATION) {
      length = loadFloats(row, centre.point);
    }
    startFromDither(deviation);
    transform();
    return length;
  }

  /**
   * A row less the origin, rotated and times the gain, with the dither of a row of the given
   * length. Null if it is too far out.
   *
   * <p>The result has lanes of eight bits, all lifted by the same amount. They overflow into each
   * other, which a small difference of two such rows undoes. Long {@code 8w + i} holds the
   * coordinates whose signs are bit {@code i} of each byte in word {@code w}.
   */
  long @Nullable [] rotateToBytes(int row, float[] origin, float gain, float ditheredLength) {
    float wideGain = gain * (1 << FINER_BITS);
    if (!(wideGain * Math.max(loadPoint(row, origin), Math.abs(ditheredLength)) <= DEVIATION)) {
      return null;
    }
    fillLanes(origin, wideGain);
    startFromDither(wideGain * ditheredLength);
    transform();
    long[] bytes = new long[LONGS / 2];
    for (int i = 0; i < bytes.length; i++) {
      int even = i + (i & -8);
      bytes[i] = coarse(rotated[even]) + (coarse(rotated[even + 8]) << Byte.SIZE);
    }
    return bytes;
  }

  private static long coarse(long four) {
    return ((four + SIGN_PER_LANE) >>> FINER_BITS) & ((0xFFFF >>> FINER_BITS) * ONE_PER_LANE);
  }

  private void transform() {
    addCopy(0);
    addCopy(1);
    butterflies(spare, rotated);
    butterflies(rotated, spare);
    butterflies(spare, rotated);
    quarterAndFlip();
    butterflies(rotated, spare);
    butterflies(spare, rotated);
  }

  /**
   * The lanes of the dither, less 3, have a deviation of 2.236, and the transform multiplies a
   * deviation by 8.
   */
  private void startFromDither(float ofRow) {
    long gain = (long) (ofRow * (DITHER / 8 / 2.236f) + 0.5f);
    for (int i = 0; i < LONGS; i++) {
      spare[i] = (dither[i] - 3 * ONE_PER_LANE) * gain;
    }
  }

  /** Of each eight coordinates, one long takes the even ones and the next the odd ones. */
  private float loadBytes(long[] words, int at, long[] centre) {
    float length =
        (float) Math.sqrt(KernelSet.PLAIN.squaredL2(words, at, centre, 0, centre.length));
    long gain = Math.max(1, (int) (DEVIATION / (length + 1)));
    for (int i = 0; i < centre.length; i++) {
      long row = words[at + i];
      lanes[2 * i] = ((row & EVEN_BYTES) - (centre[i] & EVEN_BYTES)) * gain;
      lanes[2 * i + 1] = ((row >>> 8 & EVEN_BYTES) - (centre[i] >>> 8 & EVEN_BYTES)) * gain;
    }
    deviation = (float) gain * length;
    return length;
  }

  private float loadFloats(int row, float[] centre) {
    float length = loadPoint(row, centre);
    fillLanes(centre, DEVIATION / length);
    deviation = DEVIATION;
    return length;
  }

  private float loadPoint(int row, float[] centre) {
    space.coordinates(row, point, 0);
    return (float) Math.sqrt(KernelSet.PLAIN.squaredL2(point, 0, centre, 0, centre.length));
  }

  private void fillLanes(float[] centre, float gain) {
    scale(centre, gain);
    for (int i = 0; i < lanes.length; i++) {
      int d = 4 * (i & ~1) + (i & 1);
      lanes[i] = lane(d) + (lane(d + 2) << 16) + (lane(d + 4) << 32) + (lane(d + 6) << 48);
    }
  }

  private void scale(float[] centre, float gain) {
    for (int d = 0; d < centre.length; d++) {
      point[d] = (point[d] - centre[d]) * gain;
    }
  }

  private long lane(int dimension) {
    return (long) point[dimension];
  }

  /**
   * The transform never mixes the lanes of a long. So the second copy of the row is turned by a
   * lane, and the halves of each are mixed here, after which every lane has seen every coordinate.
   */
  private void addCopy(int copy) {
    int first = copy * lanes.length;
    for (int i = 0; i < lanes.length; i++) {
      long four = Long.rotateLeft(lanes[i], 16 * copy) ^ flips[first + i];
      spare[((first + i) * spacing) & (LONGS - 1)] +=
          Long.rotateLeft(four, 32) + (four ^ -1L << 32);
    }
  }

  /**
   * After one round a row with a few large coordinates is far from Gaussian. A second round, over
   * 16 values, mends that. It multiplies the deviation by four, for which this makes room.
   */
  private void quarterAndFlip() {
    for (int i = 0; i < LONGS; i++) {
      long lifted = ((rotated[i] + SIGN_PER_LANE) >>> 2) & (0x3FFF * ONE_PER_LANE);
      rotated[i] = (lifted ^ secondFlips[i]) - 0x2000 * ONE_PER_LANE;
    }
  }

  /** Two of the transform's six stages, in the order that makes all passes alike (Pease, 1968). */
  private static void butterflies(long[] from, long[] to) {
    for (int i = 0; i < LONGS / 4; i++) {
      long a = from[i], b = from[i + 16], c = from[i + 32], d = from[i + 48];
      to[4 * i] = (a + b) + (c + d);
      to[4 * i + 1] = (a - b) + (c - d);
      to[4 * i + 2] = (a + b) - (c + d);
      to[4 * i + 3] = (a - b) - (c - d);
    }
  }

  /** Writes the signs of the row that was encoded last. */
  public void writeSigns(long[] into, int at) {
    for (int word = 0; word < WORDS; word++) {
      into[at + word] = signs(16 * word);
    }
  }

  /** Writes those signs in the form that a query needs. */
  public void writeSigns(QuerySigns into) {
    long threshold = ONE_PER_LANE * (long) (QuerySigns.FAR * deviation);
    for (int word = 0; word < WORDS; word++) {
      into.signs[word] = signs(16 * word);
      into.far[word] = beyond(16 * word, threshold);
    }
  }

  private long signs(int first) {
    long bits = 0;
    for (int i = 0; i < 16; i++) {
      bits = (bits >>> 1) | ((rotated[first + i] + SIGN_PER_LANE) & SIGN_PER_LANE);
    }
    return bits;
  }

  /** Beyond the threshold, a lane keeps its sign whether that is added or taken away. */
  private long beyond(int first, long threshold) {
    long changed = 0;
    for (int i = 0; i < 16; i++) {
      long four = rotated[first + i];
      changed = (changed >>> 1) | (((four + threshold) ^ (four - threshold)) & SIGN_PER_LANE);
    }
    return ~changed;
  }
}
