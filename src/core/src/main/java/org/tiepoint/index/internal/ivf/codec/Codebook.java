package org.tiepoint.index.internal.ivf.codec;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.index.internal.KMeans;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.LeastScores;

/** Up to 256 centres for a few consecutive words of a point. */
final class Codebook {
  static final int SIZE = 256;

  /** An entry is the mean of about so many rows, which fixes it to well within its spread. */
  private static final int ROWS_PER_ENTRY = 32;

  private static final int ROUNDS = 5;

  /** {@code [word][entry]}, as words of a point. */
  final int[][] words;

  private final int firstWord;

  /** {@code [coordinate][entry]}. */
  private final int[][] coordinates;

  /** Fits the words from {@code firstWord} on, by k-means on a sample. */
  Codebook(Points points, int firstWord, int wordCount, SplittableRandom random) {
    this.firstWord = firstWord;
    this.coordinates = new int[2 * wordCount][SIZE];
    int[] sample = Ids.sample(Ids.upTo(points.count), ROWS_PER_ENTRY * SIZE, random);
    for (int entry = 0; entry < SIZE; entry++) {
      moveToMean(entry, points, new int[] {sample[(int) ((long) entry * sample.length / SIZE)]});
    }
    new KMeans() {
      @Override
      public int centreCount() {
        return SIZE;
      }

      @Override
      public int[] assign(int[] rows) {
        int[] scratch = new int[SIZE];
        return Arrays.stream(rows).map(row -> nearest(points, row, scratch)).toArray();
      }

      /** An unused entry starts again from a random row. */
      @Override
      public void move(int[][] members) {
        for (int entry = 0; entry < SIZE; entry++) {
          moveToMean(
              entry,
              points,
              members[entry].length > 0
                  ? members[entry]
                  : new int[] {sample[random.nextInt(sample.length)]});
        }
      }
    }.refine(sample, ROUNDS);
    words = new int[wordCount][SIZE];
    for (int w = 0; w < wordCount; w++) {
      for (int entry = 0; entry < SIZE; entry++) {
        words[w][entry] = Points.word(coordinates[2 * w][entry], coordinates[2 * w + 1][entry]);
      }
    }
  }

  private void moveToMean(int entry, Points points, int[] members) {
    for (int d = 0; d < coordinates.length; d++) {
      double sum = 0;
      for (int member : members) {
        sum += coordinate(points, member, d);
      }
      coordinates[d][entry] = (int) Math.rint(sum / members.length);
    }
  }

  private int coordinate(Points points, int position, int d) {
    return points.coordinate(position, 2 * firstWord + d);
  }

  /** The nearest entry; {@code distances} is left holding the squared distance to each. */
  int nearest(Points points, int position, int[] distances) {
    Arrays.fill(distances, 0);
    for (int d = 0; d < coordinates.length; d += 2) {
      addSquares(
          coordinates[d],
          coordinate(points, position, d),
          coordinates[d + 1],
          coordinate(points, position, d + 1),
          distances);
    }
    for (int i = 0; i < distances.length; i++) {
      distances[i] = Math.min(distances[i], LeastScores.MAX_SCORE);
    }
    return LeastScores.position(LeastScores.first(KernelSet.CHOSEN.leastTwo(distances, SIZE)));
  }

  private static void addSquares(int[] xs, int x, int[] ys, int y, int[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += (xs[i] - x) * (xs[i] - x) + (ys[i] - y) * (ys[i] - y);
    }
  }
}
