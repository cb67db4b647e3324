package org.tiepoint.verify.internal;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/** A set of places in an image. Points within about the spacing of each other are one place. */
final class Spots {
  private final LongOpenHashSet bins = new LongOpenHashSet();
  private final float binsPerPixel;

  Spots(float spacing) {
    this.binsPerPixel = 1.5f / spacing;
  }

  void add(float[] points, int index) {
    bins.add(bin(points, index));
  }

  boolean has(float[] points, int index) {
    long bin = bin(points, index);
    for (long column = -1; column <= 1; column++) {
      for (long row = -1; row <= 1; row++) {
        if (bins.contains(bin + (column << Integer.SIZE) + row)) {
          return true;
        }
      }
    }
    return false;
  }

  private long bin(float[] points, int index) {
    return ((long) Math.round(points[2 * index] * binsPerPixel) << Integer.SIZE)
        + Math.round(points[2 * index + 1] * binsPerPixel);
  }
}
