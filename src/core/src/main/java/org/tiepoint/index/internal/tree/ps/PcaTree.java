package org.tiepoint.index.internal.tree.ps;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.kernel.internal.simd.KernelSet;

/** A codebook of directions: the principal direction of each inner node of a tree over a sample. */
final class PcaTree {
  private static final int POWER_ROUNDS = 6;

  private final float[] points;
  private final int width;
  private final int offset;
  private final int length;
  private final float[] directions;
  private final SplittableRandom random;

  private PcaTree(
      float[] points, int width, int offset, int length, int size, SplittableRandom random) {
    this.points = points;
    this.width = width;
    this.offset = offset;
    this.length = length;
    this.directions = new float[size * length];
    this.random = random;
  }

  /** {@code size} directions over the coordinates {@code offset..offset + length} of the points. */
  static float[] directions(
      float[] points, int width, int offset, int length, int size, SplittableRandom random) {
    PcaTree tree = new PcaTree(points, width, offset, length, size, random);
    tree.grow(0, Ids.upTo(points.length / width));
    return tree.directions;
  }

  private void grow(int node, int[] members) {
    if (node * length >= directions.length || members.length < 2) {
      return;
    }
    float[] centred = centred(members);
    float[] direction = new float[length];
    for (int d = 0; d < length; d++) {
      direction[d] = (float) random.nextDouble(-1, 1);
    }
    long[] order = new long[members.length];
    for (int round = 0; round < POWER_ROUNDS; round++) {
      float[] next = new float[length];
      for (int i = 0; i < members.length; i++) {
        float along = KernelSet.CHOSEN.dot(centred, i * length, direction, 0, length);
        order[i] = Ranked.pack(along, members[i]);
        for (int d = 0; d < length; d++) {
          next[d] += along * centred[i * length + d];
        }
      }
      direction = normalised(next);
    }
    System.arraycopy(direction, 0, directions, node * length, length);
    Arrays.sort(order);
    int[] sorted = Arrays.stream(order).mapToInt(Ranked::id).toArray();
    grow(2 * node + 1, Arrays.copyOfRange(sorted, 0, sorted.length / 2));
    grow(2 * node + 2, Arrays.copyOfRange(sorted, sorted.length / 2, sorted.length));
  }

  private float[] centred(int[] members) {
    float[] mean = new float[length];
    for (int member : members) {
      for (int d = 0; d < length; d++) {
        mean[d] += points[member * width + offset + d] / (float) members.length;
      }
    }
    float[] centred = new float[members.length * length];
    for (int i = 0; i < members.length; i++) {
      for (int d = 0; d < length; d++) {
        centred[i * length + d] = points[members[i] * width + offset + d] - mean[d];
      }
    }
    return centred;
  }

  /** Zero where the points do not vary, or overflow. */
  private static float[] normalised(float[] vector) {
    double sum = 0;
    for (float value : vector) {
      sum += (double) value * value;
    }
    for (int d = 0; d < vector.length; d++) {
      vector[d] = sum > 0 && Double.isFinite(sum) ? (float) (vector[d] / Math.sqrt(sum)) : 0;
    }
    return vector;
  }
}
