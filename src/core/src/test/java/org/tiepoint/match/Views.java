package org.tiepoint.match;

import java.util.Random;
import org.tiepoint.data.Descriptors;

/**
 * Noisy views of one set of points. A point may show twice in a view, and values are small whole
 * numbers, so near rivals, ties and shared rows are all common.
 */
final class Views {
  static final int SIDE = 100;
  private static final int WIDTH = 8;

  private final Random random;
  private final Descriptors.Type type;
  private final byte[][] looks;
  private final int[][] places;

  Views(long seed, Descriptors.Type type, int points) {
    this.random = new Random(seed);
    this.type = type;
    looks = new byte[points][WIDTH];
    places = new int[points][];
    for (int point = 0; point < points; point++) {
      random.nextBytes(looks[point]);
      places[point] = new int[] {random.nextInt(SIDE), random.nextInt(SIDE), random.nextInt(360)};
    }
  }

  Features next(int rows) {
    byte[] values = new byte[rows * WIDTH];
    float[] xy = new float[2 * rows];
    float[] angles = new float[rows];
    int[] octaves = new int[rows];
    int turn = random.nextInt(360);
    for (int row = 0; row < rows; row++) {
      int point = random.nextInt(looks.length);
      for (int i = 0; i < WIDTH; i++) {
        values[row * WIDTH + i] =
            (byte) (looks[point][i] ^ (random.nextBoolean() ? 0 : random.nextInt(4)));
      }
      xy[2 * row] = places[point][0] + random.nextInt(6);
      xy[2 * row + 1] = places[point][1] + random.nextInt(6);
      angles[row] = (places[point][2] + turn + random.nextInt(row % 4 == 0 ? 360 : 10)) % 360;
      octaves[row] = random.nextInt(5) - 1;
    }
    Descriptors bytes = Descriptors.ofBytes(values, WIDTH);
    Descriptors descriptors =
        switch (type) {
          case BYTE -> bytes;
          case BITS -> Descriptors.ofBits(values, WIDTH);
          case FLOAT -> Descriptors.ofFloats(centred(bytes.toFloats()), WIDTH);
        };
    return Features.of(descriptors, Keypoints.of(xy, angles, octaves));
  }

  /** Floats from 0 to 255 would be stored as bytes. */
  private static float[] centred(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] -= 128;
    }
    return values;
  }
}
