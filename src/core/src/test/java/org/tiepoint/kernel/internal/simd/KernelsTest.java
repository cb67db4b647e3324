package org.tiepoint.kernel.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Kernels against naive loops, bit for bit. The build runs this for each set and vector width. */
class KernelsTest {
  private final Kernels kernels = KernelSet.CHOSEN;
  private final Random random = new Random(1);

  private interface Term {
    float of(float a, float b);
  }

  /** The order of addition that {@link Kernels} promises. */
  private static float sum(Term term, float[] a, int aAt, float[] b, int bAt, int length) {
    float[] lanes = new float[8];
    int whole = length / 8 * 8;
    for (int i = 0; i < whole; i++) {
      lanes[i % 8] += term.of(a[aAt + i], b[bAt + i]);
    }
    float sum =
        ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5]))
            + ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
    for (int i = whole; i < length; i++) {
      sum += term.of(a[aAt + i], b[bAt + i]);
    }
    return sum;
  }

  private float[] floats(int count, float scale) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = scale * (float) random.nextGaussian();
    }
    return values;
  }

  @Test
  void floatSums() {
    for (float scale : new float[] {1, 1e-21f, 1e-40f, 1e19f, Float.NaN}) {
      for (int n = 0; n <= 140; n++) {
        float[] a = floats(n + 1, scale);
        float[] b = floats(n + 3, scale);
        assertEquals(
            sum((x, y) -> (x - y) * (x - y), a, 1, b, 3, n), kernels.squaredL2(a, 1, b, 3, n));
        assertEquals(sum((x, y) -> Math.abs(x - y), a, 1, b, 3, n), kernels.l1(a, 1, b, 3, n));
        assertEquals(sum((x, y) -> x * y, a, 1, b, 3, n), kernels.dot(a, 1, b, 3, n));
      }
    }
  }

  @Test
  void byteAndBitSums() {
    for (int words = 0; words <= 35; words++) {
      assertWordSums(random.longs(words + 1).toArray(), random.longs(words + 1).toArray());
    }
    long[] full = new long[2049];
    Arrays.fill(full, -1);
    assertWordSums(full, new long[full.length]);
    assertWordSums(new long[full.length], full);
  }

  private void assertWordSums(long[] a, long[] b) {
    int words = a.length - 1;
    int squares = 0;
    int magnitudes = 0;
    int bits = 0;
    for (int i = 0; i < words * 8; i++) {
      int x = (int) (a[1 + i / 8] >>> (i % 8 * 8)) & 0xFF;
      int y = (int) (b[i / 8] >>> (i % 8 * 8)) & 0xFF;
      squares += (x - y) * (x - y);
      magnitudes += Math.abs(x - y);
      bits += Integer.bitCount(x ^ y);
    }
    assertEquals(squares, kernels.squaredL2(a, 1, b, 0, words));
    assertEquals(magnitudes, kernels.l1(a, 1, b, 0, words));
    assertEquals(bits, Kernels.hamming(a, 1, b, 0, words));
  }

  @Test
  void marksTheRowsWhosePickedBitsDifferLittle() {
    for (int rows : new int[] {64, 128, 448}) {
      long[][] columns = new long[4][];
      Arrays.setAll(columns, word -> random.longs(rows).toArray());
      SignSieve picks = new SignSieve(rows + 100);
      picks.set(random.longs(4).toArray(), random.longs(4).toArray());
      Arrays.setAll(picks.limits, i -> new int[] {30, 27, -1, 64, 0, 33}[i % 6]);
      long[] marks = random.longs(picks.limits.length).toArray();
      kernels.markWithin(columns, picks, marks);
      for (int row = 0; row < rows; row++) {
        int differing = 0;
        for (int word = 0; word < columns.length; word++) {
          differing += Long.bitCount((columns[word][row] ^ picks.expected) & picks.masks[word]);
        }
        assertEquals(differing <= picks.limits[row / 64] ? 1 : 0, marks[row / 64] >>> row & 1);
      }
    }
  }

  private interface Tiler {
    void tile(Panel panel, Codes codes, int[] which, int from, int count, int[][] scores);
  }

  private interface Score {
    int of(Codes codes, int a, int b);
  }

  private void assertTile(Tiler tiler, Codes codes, Score expected) {
    Panel panel = Panel.of(codes);
    for (int count : new int[] {1, 4, 7, Kernels.TILE_QUERIES}) {
      int[] which = random.ints(count + 2, 0, codes.count).toArray();
      int[][] scores = Panel.scores(count, codes.count);
      Arrays.stream(scores).forEach(stale -> Arrays.fill(stale, 12_345));
      tiler.tile(panel, codes, which, 2, count, scores);
      for (int i = 0; i < count; i++) {
        for (int row = 0; row < codes.count; row++) {
          assertEquals(expected.of(codes, which[2 + i], row), scores[i][row]);
        }
      }
    }
  }

  @Test
  void gridTiles() {
    for (int stride : new int[] {8, 24, 64}) {
      for (int rows : new int[] {2, 31, 32, 33, 70}) {
        Codes codes = new Codes(rows, stride);
        for (int row = 0; row < rows; row++) {
          // Points inside the ball, on its surface, and at its opposite poles.
          int range = row % 2 == 0 ? 15 : 300;
          int[] point = random.ints(2L * stride, -range, range + 1).toArray();
          if (row < 4) {
            Arrays.fill(point, 0);
            point[row / 2 * stride] = row % 2 == 0 ? GridCodes.RADIUS : -GridCodes.RADIUS;
          }
          GridCodes.put(point, 0, codes, row);
        }
        assertTile(
            kernels::gridTile,
            codes,
            (all, a, b) -> (dot(all, a, a) + 1) / 2 + (dot(all, b, b) + 1) / 2 - dot(all, a, b));
      }
    }
  }

  private static int dot(Codes codes, int a, int b) {
    int sum = 0;
    for (int w = 0; w < codes.stride; w++) {
      int x = codes.words[a * codes.stride + w];
      int y = codes.words[b * codes.stride + w];
      sum += GridCodes.low(x) * GridCodes.low(y) + GridCodes.high(x) * GridCodes.high(y);
    }
    return sum;
  }

  @Test
  void productTiles() {
    for (int words : new int[] {4, 12, 24, 64}) {
      for (int lanes : new int[] {1, 15, 16, 33, 100}) {
        for (int rows : new int[] {1, 2, 7, 8, 19}) {
          assertProductTile(words, lanes, rows);
        }
      }
    }
  }

  private void assertProductTile(int words, int lanes, int rows) {
    int[][] points = Lanes.arrays(words, lanes), sums = Lanes.arrays(rows + 8, lanes);
    Arrays.stream(points).forEach(word -> Arrays.setAll(word, lane -> random.nextInt()));
    Arrays.stream(sums).forEach(stale -> Arrays.fill(stale, 12_345));
    int[] factors = random.ints((rows + 8L) * words).toArray(),
        starts = random.ints(rows + 8L).toArray();
    kernels.productTile(points, lanes, factors, words, starts, rows, sums);
    for (int row = 0; row < rows; row++) {
      for (int lane = 0; lane < lanes; lane++) {
        int sum = starts[row];
        for (int w = 0; w < words; w++) {
          sum += points[w][lane] * factors[row * words + w];
        }
        assertEquals(sum, sums[row][lane]);
      }
    }
  }

  @Test
  void hammingTiles() {
    for (int stride : new int[] {8, 16, 40}) {
      for (int rows : new int[] {2, 31, 32, 33, 70}) {
        Codes codes = new Codes(rows, stride);
        Arrays.setAll(codes.words, i -> i < 2 * stride ? -(i / stride) : random.nextInt());
        assertTile(
            kernels::hammingTile,
            codes,
            (all, a, b) ->
                IntStream.range(0, stride)
                    .map(w -> all.words[a * stride + w] ^ all.words[b * stride + w])
                    .map(Integer::bitCount)
                    .sum());
      }
    }
  }

  @Test
  void bestTwoAndNextWithinIgnoreThePadding() {
    for (int count = 1; count <= 100; count++) {
      for (int least : new int[] {0, 0x7FFE, LeastScores.STRUCK - 3}) {
        int[] scores = Panel.scores(1, count)[0];
        for (int i = 0; i < count; i++) {
          scores[i] = least + random.nextInt(count % 2 == 0 ? 4 : LeastScores.STRUCK + 1 - least);
        }
        int[] entries =
            IntStream.range(0, count).map(i -> LeastScores.entry(scores[i], i)).sorted().toArray();
        assertEquals(
            LeastScores.of(entries[0], count > 1 ? entries[1] : LeastScores.NONE),
            kernels.leastTwo(scores, count));
        int limit = LeastScores.score(entries[count / 10]) - count % 3 / 2;
        for (int from = 0; from <= count; from += 1 + count / 8) {
          assertEquals(
              IntStream.range(from, count)
                  .filter(i -> scores[i] <= limit)
                  .findFirst()
                  .orElse(count),
              kernels.nextWithin(scores, from, count, limit));
        }
      }
    }
  }

  @Test
  void runsTheSetThatTheBuildAskedFor() {
    assertThat(kernels != KernelSet.PLAIN).isEqualTo(Boolean.getBoolean("expect.vector"));
  }
}
