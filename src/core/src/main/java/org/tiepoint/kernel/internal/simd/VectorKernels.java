package org.tiepoint.kernel.internal.simd;

import static jdk.incubator.vector.VectorOperators.LSHR;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;

/**
 * Kernels on the Vector API, loaded only when its module is present. Compiles against JDK 17 and
 * uses nothing that later releases removed.
 *
 * <p>The kernels that large loops call use no helper methods. C2 may inline such a kernel and then
 * have no room for its helpers, whose vectors it would box.
 */
@NotOnAndroid
final class VectorKernels implements Kernels {
  static {
    // A "requires static" in module-info would make javac warn every user about the incubator.
    Module vector = ModuleLayer.boot().findModule("jdk.incubator.vector").orElseThrow();
    VectorKernels.class.getModule().addReads(vector);
  }

  private static final VectorSpecies<Integer> INTS =
      IntVector.SPECIES_PREFERRED.vectorBitSize() > 512
          ? IntVector.SPECIES_512
          : IntVector.SPECIES_PREFERRED;

  private static final VectorSpecies<Long> LONGS = INTS.withLanes(long.class);
  private static final int LANES = INTS.length();

  /** Two of these hold the eight partial sums, on any processor. */
  private static final VectorSpecies<Float> FOUR_FLOATS = FloatVector.SPECIES_128;

  private static final VectorOperators.@Nullable Unary BIT_COUNT = bitCountOperator();

  /** Below AVX-512, bits are counted per byte, and adding the bytes up is best left to the end. */
  private static final boolean COUNTS_BYTES = INTS.vectorBitSize() < 512;

  /** The counts of so many words still fit a byte. */
  private static final int MOST_BYTE_COUNTS = 255 / Byte.SIZE;

  /** A product with this has the sum of both 16-bit halves in its high half. */
  private static final int ADD_HALVES = 0x10001;

  private static final int LOW_BYTES = 0x00FF00FF;

  private static final Kernels TAILS = new PlainKernels();
  private static final int[] LANE_NUMBERS = Ids.upTo(LANES);

  /** Read at an offset, this shuts out the lanes beyond a count without a masked operation. */
  private static final int[] PAST_THE_END = new int[2 * LANES];

  static {
    Arrays.fill(PAST_THE_END, 0, LANES, Integer.MIN_VALUE);
    Arrays.fill(PAST_THE_END, LANES, 2 * LANES, LeastScores.NONE);
  }

  private static VectorOperators.@Nullable Unary bitCountOperator() {
    try {
      return (VectorOperators.Unary) VectorOperators.class.getField("BIT_COUNT").get(null);
    } catch (ReflectiveOperationException absentBeforeJdk19) {
      return null;
    }
  }

  /** Below AVX-512, an x86 counts the bits of a long as soon as those of a vector. */
  @Override
  public boolean countsBitsFast() {
    return BIT_COUNT != null && (!COUNTS_BYTES || System.getProperty("os.arch").equals("aarch64"));
  }

  @Override
  public String toString() {
    return "vector, " + INTS.vectorBitSize() + " bits";
  }

  @Override
  public float squaredL2(float[] a, int aAt, float[] b, int bAt, int length) {
    FloatVector low = FloatVector.zero(FOUR_FLOATS);
    FloatVector high = low;
    int i = 0;
    for (; i < (length & ~7); i += 8) {
      FloatVector lowGap = four(a, aAt + i).sub(four(b, bAt + i));
      FloatVector highGap = four(a, aAt + i + 4).sub(four(b, bAt + i + 4));
      low = low.add(lowGap.mul(lowGap));
      high = high.add(highGap.mul(highGap));
    }
    FloatVector both = low.add(high);
    float sum = (both.lane(0) + both.lane(1)) + (both.lane(2) + both.lane(3));
    for (; i < length; i++) {
      sum += (a[aAt + i] - b[bAt + i]) * (a[aAt + i] - b[bAt + i]);
    }
    return sum;
  }

  @Override
  public float l1(float[] a, int aAt, float[] b, int bAt, int length) {
    FloatVector low = FloatVector.zero(FOUR_FLOATS);
    FloatVector high = low;
    int i = 0;
    for (; i < (length & ~7); i += 8) {
      low = low.add(four(a, aAt + i).sub(four(b, bAt + i)).abs());
      high = high.add(four(a, aAt + i + 4).sub(four(b, bAt + i + 4)).abs());
    }
    FloatVector both = low.add(high);
    float sum = (both.lane(0) + both.lane(1)) + (both.lane(2) + both.lane(3));
    for (; i < length; i++) {
      sum += Math.abs(a[aAt + i] - b[bAt + i]);
    }
    return sum;
  }

  @Override
  public float dot(float[] a, int aAt, float[] b, int bAt, int length) {
    FloatVector low = FloatVector.zero(FOUR_FLOATS);
    FloatVector high = low;
    int i = 0;
    for (; i < (length & ~7); i += 8) {
      low = low.add(four(a, aAt + i).mul(four(b, bAt + i)));
      high = high.add(four(a, aAt + i + 4).mul(four(b, bAt + i + 4)));
    }
    FloatVector both = low.add(high);
    float sum = (both.lane(0) + both.lane(1)) + (both.lane(2) + both.lane(3));
    for (; i < length; i++) {
      sum += a[aAt + i] * b[bAt + i];
    }
    return sum;
  }

  private static FloatVector four(float[] values, int at) {
    return FloatVector.fromArray(FOUR_FLOATS, values, at);
  }

  @Override
  public int squaredL2(long[] a, int aAt, long[] b, int bAt, int words) {
    IntVector sums = IntVector.zero(INTS);
    int i = 0;
    for (; i < LONGS.loopBound(words); i += LONGS.length()) {
      IntVector x = LongVector.fromArray(LONGS, a, aAt + i).reinterpretAsInts();
      IntVector y = LongVector.fromArray(LONGS, b, bAt + i).reinterpretAsInts();
      ShortVector even =
          x.and(LOW_BYTES).reinterpretAsShorts().sub(y.and(LOW_BYTES).reinterpretAsShorts());
      ShortVector odd =
          x.lanewise(LSHR, 8)
              .and(LOW_BYTES)
              .reinterpretAsShorts()
              .sub(y.lanewise(LSHR, 8).and(LOW_BYTES).reinterpretAsShorts());
      IntVector evens = even.mul(even).reinterpretAsInts(), odds = odd.mul(odd).reinterpretAsInts();
      sums =
          sums.add(
              evens
                  .and(0xFFFF)
                  .add(evens.lanewise(LSHR, 16))
                  .add(odds.and(0xFFFF).add(odds.lanewise(LSHR, 16))));
    }
    int sum = sums.reduceLanes(VectorOperators.ADD);
    return i == words ? sum : sum + TAILS.squaredL2(a, aAt + i, b, bAt + i, words - i);
  }

  @Override
  public int l1(long[] a, int aAt, long[] b, int bAt, int words) {
    IntVector sums = IntVector.zero(INTS);
    int i = 0;
    for (; i < LONGS.loopBound(words); i += LONGS.length()) {
      IntVector x = LongVector.fromArray(LONGS, a, aAt + i).reinterpretAsInts();
      IntVector y = LongVector.fromArray(LONGS, b, bAt + i).reinterpretAsInts();
      ShortVector even = evenBytes(x).sub(evenBytes(y)).abs();
      sums = sums.add(addHalves(even.add(oddBytes(x).sub(oddBytes(y)).abs())));
    }
    int sum = sums.reduceLanes(VectorOperators.ADD);
    return i == words ? sum : sum + TAILS.l1(a, aAt + i, b, bAt + i, words - i);
  }

  private static ShortVector evenBytes(IntVector bytes) {
    return bytes.and(LOW_BYTES).reinterpretAsShorts();
  }

  private static ShortVector oddBytes(IntVector bytes) {
    return bytes.lanewise(LSHR, 8).and(LOW_BYTES).reinterpretAsShorts();
  }

  /** Adds each pair of unsigned 16-bit lanes. */
  private static IntVector addHalves(ShortVector lanes) {
    IntVector pairs = lanes.reinterpretAsInts();
    return pairs.and(0xFFFF).add(pairs.lanewise(LSHR, 16));
  }

  @Override
  public void gridTile(
      Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    int grouped = count & ~3;
    for (int row = 0; row < panel.count; row += 2 * LANES) {
      for (int i = 0; i < grouped; i += 4) {
        if (row + LANES < panel.count) {
          gridFourQueries(panel, row, queries, which, from + i, scores, i);
        } else {
          gridLastVector(panel, row, queries, which, from + i, scores, i);
        }
      }
      for (int i = grouped; i < count; i++) {
        gridOneQuery(panel, row, queries, which[from + i], scores[i]);
      }
    }
  }

  /**
   * Four queries by two vectors of rows: eight sums, which fit the registers of AVX2 too. It calls
   * no helper on a vector, since a vector passed to a method that C2 does not inline would be
   * boxed.
   */
  private static void gridFourQueries(
      Panel panel, int row, Codes queries, int[] which, int from, int[][] scores, int slot) {
    int[] words = queries.words;
    int stride = queries.stride;
    int a = which[from] * stride, b = which[from + 1] * stride;
    int c = which[from + 2] * stride, d = which[from + 3] * stride;
    ShortVector t0 = IntVector.fromArray(INTS, panel.bias, row).and(0xFFFF).reinterpretAsShorts();
    ShortVector t1 =
        IntVector.fromArray(INTS, panel.bias, row + LANES).and(0xFFFF).reinterpretAsShorts();
    ShortVector q =
        IntVector.broadcast(INTS, queries.bias[which[from]] & 0xFFFF).reinterpretAsShorts();
    ShortVector a0 = t0.add(q), a1 = t1.add(q);
    q = IntVector.broadcast(INTS, queries.bias[which[from + 1]] & 0xFFFF).reinterpretAsShorts();
    ShortVector b0 = t0.add(q), b1 = t1.add(q);
    q = IntVector.broadcast(INTS, queries.bias[which[from + 2]] & 0xFFFF).reinterpretAsShorts();
    ShortVector c0 = t0.add(q), c1 = t1.add(q);
    q = IntVector.broadcast(INTS, queries.bias[which[from + 3]] & 0xFFFF).reinterpretAsShorts();
    ShortVector d0 = t0.add(q), d1 = t1.add(q);
    for (int w = 0; w < stride; w++) {
      t0 = IntVector.fromArray(INTS, panel.words[w], row).reinterpretAsShorts();
      t1 = IntVector.fromArray(INTS, panel.words[w], row + LANES).reinterpretAsShorts();
      q = IntVector.broadcast(INTS, words[a + w]).reinterpretAsShorts();
      a0 = a0.sub(t0.mul(q));
      a1 = a1.sub(t1.mul(q));
      q = IntVector.broadcast(INTS, words[b + w]).reinterpretAsShorts();
      b0 = b0.sub(t0.mul(q));
      b1 = b1.sub(t1.mul(q));
      q = IntVector.broadcast(INTS, words[c + w]).reinterpretAsShorts();
      c0 = c0.sub(t0.mul(q));
      c1 = c1.sub(t1.mul(q));
      q = IntVector.broadcast(INTS, words[d + w]).reinterpretAsShorts();
      d0 = d0.sub(t0.mul(q));
      d1 = d1.sub(t1.mul(q));
    }
    int next = row + LANES;
    a0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot], row);
    a1.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot], next);
    b0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 1], row);
    b1.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 1], next);
    c0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 2], row);
    c1.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 2], next);
    d0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 3], row);
    d1.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 3], next);
  }

  /** Scores four queries by one vector of rows, at the end of a panel. */
  private static void gridLastVector(
      Panel panel, int row, Codes queries, int[] which, int from, int[][] scores, int slot) {
    int[] words = queries.words;
    int stride = queries.stride;
    int a = which[from], b = which[from + 1], c = which[from + 2], d = which[from + 3];
    IntVector bias = IntVector.fromArray(INTS, panel.bias, row);
    ShortVector a0 = bias.add(queries.bias[a]).and(0xFFFF).reinterpretAsShorts();
    ShortVector b0 = bias.add(queries.bias[b]).and(0xFFFF).reinterpretAsShorts();
    ShortVector c0 = bias.add(queries.bias[c]).and(0xFFFF).reinterpretAsShorts();
    ShortVector d0 = bias.add(queries.bias[d]).and(0xFFFF).reinterpretAsShorts();
    for (int w = 0; w < stride; w++) {
      ShortVector t = IntVector.fromArray(INTS, panel.words[w], row).reinterpretAsShorts();
      a0 = a0.sub(t.mul(IntVector.broadcast(INTS, words[a * stride + w]).reinterpretAsShorts()));
      b0 = b0.sub(t.mul(IntVector.broadcast(INTS, words[b * stride + w]).reinterpretAsShorts()));
      c0 = c0.sub(t.mul(IntVector.broadcast(INTS, words[c * stride + w]).reinterpretAsShorts()));
      d0 = d0.sub(t.mul(IntVector.broadcast(INTS, words[d * stride + w]).reinterpretAsShorts()));
    }
    a0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot], row);
    b0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 1], row);
    c0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 2], row);
    d0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores[slot + 3], row);
  }

  private static void gridOneQuery(Panel panel, int row, Codes queries, int query, int[] scores) {
    int next = row + LANES;
    int bias = queries.bias[query];
    ShortVector sum0 = ints(panel.bias, row).add(bias).and(0xFFFF).reinterpretAsShorts();
    ShortVector sum1 = ints(panel.bias, next).add(bias).and(0xFFFF).reinterpretAsShorts();
    for (int w = 0; w < queries.stride; w++) {
      ShortVector q =
          IntVector.broadcast(INTS, queries.words[query * queries.stride + w])
              .reinterpretAsShorts();
      sum0 = sum0.sub(ints(panel.words[w], row).reinterpretAsShorts().mul(q));
      sum1 = sum1.sub(ints(panel.words[w], next).reinterpretAsShorts().mul(q));
    }
    sum0.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores, row);
    sum1.reinterpretAsInts().mul(ADD_HALVES).lanewise(LSHR, 16).intoArray(scores, next);
  }

  @Override
  public void productTile(
      int[][] lanes, int laneCount, int[] words, int stride, int[] starts, int rows, int[][] sums) {
    for (int first = 0; first < rows; first += 8) {
      int end = Math.min(rows, first + 8);

      for (int w = 0; w < stride; w += 4) {
        for (int row = first; row < end; row += 2) {
          addProducts(lanes, w, laneCount, words, stride, starts, row, sums);
        }
      }
    }
  }

  /** Four words of two rows stay in registers while the lanes pass. */
  private static void addProducts(
      int[][] lanes,
      int w,
      int count,
      int[] words,
      int stride,
      int[] starts,
      int row,
      int[][] sums) {
    int at = row * stride + w;
    int[] first = sums[row], second = sums[row + 1];
    IntVector firstStart = IntVector.broadcast(INTS, starts[row]),
        secondStart = IntVector.broadcast(INTS, starts[row + 1]);
    int[] s = lanes[w], t = lanes[w + 1], u = lanes[w + 2], v = lanes[w + 3];
    IntVector a0 = IntVector.broadcast(INTS, words[at]),
        b0 = IntVector.broadcast(INTS, words[at + stride]);
    IntVector a1 = IntVector.broadcast(INTS, words[at + 1]),
        b1 = IntVector.broadcast(INTS, words[at + stride + 1]);
    IntVector a2 = IntVector.broadcast(INTS, words[at + 2]),
        b2 = IntVector.broadcast(INTS, words[at + stride + 2]);
    IntVector a3 = IntVector.broadcast(INTS, words[at + 3]),
        b3 = IntVector.broadcast(INTS, words[at + stride + 3]);
    for (int lane = 0; lane < count; lane += LANES) {
      IntVector x0 = IntVector.fromArray(INTS, s, lane), x1 = IntVector.fromArray(INTS, t, lane);
      IntVector x2 = IntVector.fromArray(INTS, u, lane), x3 = IntVector.fromArray(INTS, v, lane);
      IntVector a = x0.mul(a0).add(x1.mul(a1)).add(x2.mul(a2).add(x3.mul(a3)));
      IntVector b = x0.mul(b0).add(x1.mul(b1)).add(x2.mul(b2).add(x3.mul(b3)));
      if (w == 0) {
        a.add(firstStart).intoArray(first, lane);
        b.add(secondStart).intoArray(second, lane);
      } else {
        a.add(IntVector.fromArray(INTS, first, lane)).intoArray(first, lane);
        b.add(IntVector.fromArray(INTS, second, lane)).intoArray(second, lane);
      }
    }
  }

  @Override
  public void hammingTile(
      Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    boolean counts = BIT_COUNT != null && (!COUNTS_BYTES || queries.stride <= MOST_BYTE_COUNTS);
    int grouped = counts ? count & ~3 : 0;
    for (int i = 0; i < grouped; i += 4) {
      hammingFourQueries(panel, queries, which, from + i, scores, i);
    }
    for (int i = grouped; i < count; i++) {
      if (!counts) {
        countByShifts(panel, queries.words, which[from + i] * queries.stride, scores[i]);
      } else {
        hammingOneQuery(panel, queries.words, which[from + i] * queries.stride, scores[i]);
      }
    }
    for (int i = 0; i < count && counts && COUNTS_BYTES; i++) {
      addUpBytes(scores[i], panel.count);
    }
  }

  private static void hammingFourQueries(
      Panel panel, Codes queries, int[] which, int from, int[][] scores, int slot) {
    int[] words = queries.words;
    int stride = queries.stride;
    int a = which[from] * stride, b = which[from + 1] * stride;
    int c = which[from + 2] * stride, d = which[from + 3] * stride;
    for (int row = 0; row < panel.count; row += 2 * LANES) {
      IntVector a0 = IntVector.zero(INTS), a1 = a0, b0 = a0, b1 = a0;
      IntVector c0 = a0, c1 = a0, d0 = a0, d1 = a0;
      for (int w = 0; w < stride; w++) {
        IntVector t0 = ints(panel.words[w], row);
        IntVector t1 = ints(panel.words[w], row + LANES);
        IntVector q = IntVector.broadcast(INTS, words[a + w]);
        a0 = a0.add(differing(t0, q));
        a1 = a1.add(differing(t1, q));
        q = IntVector.broadcast(INTS, words[b + w]);
        b0 = b0.add(differing(t0, q));
        b1 = b1.add(differing(t1, q));
        q = IntVector.broadcast(INTS, words[c + w]);
        c0 = c0.add(differing(t0, q));
        c1 = c1.add(differing(t1, q));
        q = IntVector.broadcast(INTS, words[d + w]);
        d0 = d0.add(differing(t0, q));
        d1 = d1.add(differing(t1, q));
      }
      a0.intoArray(scores[slot], row);
      a1.intoArray(scores[slot], row + LANES);
      b0.intoArray(scores[slot + 1], row);
      b1.intoArray(scores[slot + 1], row + LANES);
      c0.intoArray(scores[slot + 2], row);
      c1.intoArray(scores[slot + 2], row + LANES);
      d0.intoArray(scores[slot + 3], row);
      d1.intoArray(scores[slot + 3], row + LANES);
    }
  }

  private static void hammingOneQuery(Panel panel, int[] query, int at, int[] sums) {
    for (int row = 0; row < panel.count; row += LANES) {
      IntVector sum = IntVector.zero(INTS);
      for (int w = 0; w < panel.words.length; w++) {
        sum =
            sum.add(differing(ints(panel.words[w], row), IntVector.broadcast(INTS, query[at + w])));
      }
      sum.intoArray(sums, row);
    }
  }

  @SuppressWarnings("NullAway") // Reached only where BIT_COUNT exists.
  private static IntVector differing(IntVector a, IntVector b) {
    IntVector bits = a.lanewise(VectorOperators.XOR, b);
    return COUNTS_BYTES
        ? bits.reinterpretAsBytes().lanewise(BIT_COUNT).reinterpretAsInts()
        : bits.lanewise(BIT_COUNT);
  }

  private static void addUpBytes(int[] sums, int rows) {
    for (int row = 0; row < rows; row += LANES) {
      IntVector bytes = ints(sums, row);
      IntVector halves = bytes.and(0x00FF00FF).add(bytes.lanewise(LSHR, 8).and(0x00FF00FF));
      halves.add(halves.lanewise(LSHR, 16)).and(0xFFFF).intoArray(sums, row);
    }
  }

  /** Two words at a time: their counts per nibble still fit a nibble. */
  private static void countByShifts(Panel panel, int[] query, int at, int[] sums) {
    for (int r = 0; r < panel.count; r += LANES) {
      IntVector total = IntVector.zero(INTS);
      for (int w = 0; w < panel.words.length; w += 2) {
        IntVector a = ints(panel.words[w], r).lanewise(VectorOperators.XOR, query[at + w]);
        IntVector b = ints(panel.words[w + 1], r).lanewise(VectorOperators.XOR, query[at + w + 1]);
        a = a.sub(a.lanewise(LSHR, 1).and(0x55555555));
        b = b.sub(b.lanewise(LSHR, 1).and(0x55555555));
        a = a.and(0x33333333).add(a.lanewise(LSHR, 2).and(0x33333333));
        b = b.and(0x33333333).add(b.lanewise(LSHR, 2).and(0x33333333));
        IntVector nibbles = a.add(b);
        IntVector bytes = nibbles.and(0x0F0F0F0F).add(nibbles.lanewise(LSHR, 4).and(0x0F0F0F0F));
        total = total.add(bytes.mul(0x01010101).lanewise(LSHR, 24));
      }
      total.intoArray(sums, r);
    }
  }

  private static IntVector ints(int[] values, int at) {
    return IntVector.fromArray(INTS, values, at);
  }

  @Override
  public long leastTwo(int[] scores, int count) {
    IntVector best = IntVector.broadcast(INTS, LeastScores.NONE);
    IntVector second = best;
    IntVector places = ints(LANE_NUMBERS, 0).add(LeastScores.entry(0, 0));
    int i = 0;
    for (; i < count - LANES; i += LANES) {
      IntVector entries = ints(scores, i).lanewise(VectorOperators.LSHL, 16).add(places);
      second = second.min(best.max(entries));
      best = best.min(entries);
      places = places.add(LANES);
    }
    IntVector last =
        ints(scores, i)
            .lanewise(VectorOperators.LSHL, 16)
            .add(places)
            .max(ints(PAST_THE_END, LANES + i - count));
    second = second.min(best.max(last));
    best = best.min(last);
    int least = best.reduceLanes(VectorOperators.MIN);
    return LeastScores.of(
        least, best.blend(second, best.eq(least)).reduceLanes(VectorOperators.MIN));
  }

  @Override
  public int nextWithin(int[] scores, int from, int count, int limit) {
    int i = from;
    for (int end = Math.min(count, scores.length - LANES + 1); i < end; i += LANES) {
      VectorMask<Integer> hits =
          IntVector.fromArray(INTS, scores, i).compare(VectorOperators.LE, limit);
      if (hits.anyTrue()) {
        return Math.min(count, i + hits.firstTrue());
      }
    }
    return TAILS.nextWithin(scores, i, count, limit);
  }

  @Override
  public void markWithin(long[][] columns, SignSieve picks, long[] marks) {
    if (BIT_COUNT == null) {
      TAILS.markWithin(columns, picks, marks);
      return;
    }
    long[] a = columns[0], b = columns[1], c = columns[2], d = columns[3];
    long p = picks.masks[0], q = picks.masks[1], r = picks.masks[2], s = picks.masks[3];
    long expected = picks.expected;
    for (int word = 0; word < a.length / Long.SIZE; word++) {
      long limit = picks.limits[word];
      long within = 0;
      for (int lane = 0; lane < Long.SIZE; lane += LONGS.length()) {
        int row = word * Long.SIZE + lane;
        LongVector wrong =
            LongVector.fromArray(LONGS, a, row)
                .and(p)
                .or(LongVector.fromArray(LONGS, b, row).and(q))
                .or(LongVector.fromArray(LONGS, c, row).and(r))
                .or(LongVector.fromArray(LONGS, d, row).and(s))
                .lanewise(VectorOperators.XOR, expected)
                .lanewise(BIT_COUNT);
        within |= wrong.compare(VectorOperators.LE, limit).toLong() << lane;
      }
      marks[word] = within;
    }
  }
}
