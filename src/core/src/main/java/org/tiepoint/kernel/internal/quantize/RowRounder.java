package org.tiepoint.kernel.internal.quantize;

import java.util.Arrays;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * Centres, scales and rounds any row for a {@link Projection}, two coordinates to a word. Belongs
 * to one thread.
 */
final class RowRounder {
  /** Adding this rounds a float, and leaves the whole number in its low bits. */
  private static final float LIFT = 0x1.8p23f;

  private static final int LIFT_BITS = Float.floatToRawIntBits(LIFT);

  private final Projection projection;
  private final MetricSpace space;
  private final int apart;
  private final float[] point;

  /** The padding stays at zero. */
  private final float[] lifted;

  private final int[] words;

  RowRounder(Projection projection, MetricSpace space) {
    this.projection = projection;
    this.space = space;
    this.apart = halvesApart(space);
    this.point = new float[space.dimensions()];
    this.words = new int[words(space)];
    this.lifted = new float[2 * words.length];
    Arrays.fill(lifted, LIFT);
  }

  /** Counts the words of a rounded row, which is padded to whole longs of its bytes or bits. */
  static int words(MetricSpace space) {
    int perLong = space.isBinary() ? Long.SIZE : Long.BYTES;
    return (space.dimensions() + perLong - 1) / perLong * perLong / 2;
  }

  /** One mask cuts both halves of a word from bytes or bits, so they lie this far apart. */
  static int halvesApart(MetricSpace space) {
    return space.isBinary() ? 16 : 2;
  }

  static int wordOf(int dimension, int apart) {
    return (dimension & -(2 * apart)) / 2 + (dimension & (apart - 1));
  }

  /** Returns the words of a row, which are valid until the next call. */
  int[] round(int row) {
    Ball.place(space, row, projection.centre, projection.scale, projection.radius, point);
    lift(point, projection.dither, lifted);
    for (int word = 0; word < words.length; word++) {
      int low = word + (word & -apart);
      words[word] = Points.word(whole(low), whole(low + apart));
    }
    return words;
  }

  private static void lift(float[] point, float[] dither, float[] into) {
    for (int d = 0; d < point.length; d++) {
      into[d] = (point[d] + dither[d]) + LIFT;
    }
  }

  private int whole(int dimension) {
    return Float.floatToRawIntBits(lifted[dimension]) - LIFT_BITS;
  }
}
