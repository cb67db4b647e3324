package org.tiepoint.testing;

import java.util.Random;
import org.tiepoint.data.Descriptors;

/** Kinds of data that have fooled an index before. Queries are rows seen again, or new ones. */
public enum Terrain {
  SCENES,
  /** Each feature a dozen times, as from a still camera. */
  BURSTS,
  FAR_CLUSTERS,
  /** Two rows in three are zeros. */
  PADDED,
  DOMINANT_COORDINATES,
  /** Few patterns that repeat, as on a page of text. */
  PATTERNS,
  UNSTRUCTURED,
  /** One row in twenty is thirty times as long as the others. */
  TWO_SCALES,
  /** Lengths vary as those of raw patches do. */
  UNEVEN_LENGTHS,
  /** All queries are moved one way, as in a brighter picture. */
  SHIFTED_QUERIES;

  private static final int HIDDEN = 12;

  /** Queries and the rows to search. */
  public record Sets(Descriptors query, Descriptors train) {}

  /** Bits are the signs of the floats. */
  public Sets draw(Descriptors.Type type, int queries, int rows, long seed) {
    Random random = new Random(seed);
    int width = type == Descriptors.Type.BITS ? 256 : 64;
    float[] basis = gaussians(HIDDEN * width, 1, random);
    float[][] train = new float[rows][];
    for (int row = 0; row < rows; row++) {
      train[row] =
          this == BURSTS && row % 12 > 0
              ? disturbed(train[row - row % 12], 0.15, random)
              : this == PATTERNS && row >= 40
                  ? disturbed(train[row % 40], 0.6, random)
                  : feature(basis, width, random);
    }
    float[][] query = new float[queries][];
    for (int row = 0; row < queries; row++) {
      query[row] =
          row % 4 == 0
              ? feature(basis, width, random)
              : disturbed(train[random.nextInt(rows)], 2.5 * random.nextDouble(), random);
    }
    if (this == SHIFTED_QUERIES) {
      for (float[] point : query) {
        for (int d = 0; d < width; d++) {
          point[d] += 3;
        }
      }
    }
    return new Sets(descriptors(query, type), descriptors(train, type));
  }

  private float[] feature(float[] basis, int width, Random random) {
    float[] point = gaussians(width, this == UNSTRUCTURED ? 3 : 0.7, random);
    for (int axis = 0; axis < HIDDEN && this != UNSTRUCTURED; axis++) {
      float weight = (float) random.nextGaussian();
      for (int d = 0; d < width; d++) {
        point[d] += weight * basis[axis * width + d];
      }
    }
    float shift = this == FAR_CLUSTERS && random.nextBoolean() ? 3000 : 0;
    for (int d = 0; d < width / 2; d++) {
      point[d] += shift;
    }
    float length =
        this == TWO_SCALES && random.nextInt(20) == 0
            ? 30
            : this == UNEVEN_LENGTHS ? (float) Math.exp(0.7 * random.nextGaussian()) : 1;
    for (int d = 0; d < width; d++) {
      point[d] *= length;
    }
    return point;
  }

  private static float[] gaussians(int count, double deviation, Random random) {
    return disturbed(new float[count], deviation, random);
  }

  private static float[] disturbed(float[] point, double deviation, Random random) {
    float[] changed = point.clone();
    for (int d = 0; d < changed.length; d++) {
      changed[d] += (float) (deviation * random.nextGaussian());
    }
    return changed;
  }

  private Descriptors descriptors(float[][] points, Descriptors.Type type) {
    int width = points[0].length;
    float[] floats = new float[points.length * width];
    byte[] bytes = new byte[floats.length];
    byte[] bits = new byte[floats.length / 8];
    for (int i = 0; i < floats.length; i++) {
      if (this != PADDED || i / width % 3 == 0) {
        floats[i] =
            points[i / width][i % width]
                * (this == DOMINANT_COORDINATES && i % width % 40 == 5 ? 30 : 1);
        bytes[i] = (byte) Math.max(0, Math.min(255, 128 + Math.round(6 * floats[i])));
        bits[i / 8] |= (byte) (floats[i] > 0 ? 1 << i % 8 : 0);
      }
    }
    return switch (type) {
      case FLOAT -> Descriptors.ofFloats(floats, width);
      case BYTE -> Descriptors.ofBytes(bytes, width);
      case BITS -> Descriptors.ofBits(bits, width / 8);
    };
  }
}
