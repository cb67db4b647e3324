package org.tiepoint.verify.internal;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/** A set of places in an image. Points within about the spacing of each other are one place. */
final class Spots {
  private final LongOpenHashSet cells = new LongOpenHashSet();
  private final float cellsPerPixel;

  Spots(float spacing) {
    this.cellsPerPixel = 1.5f / spacing;
  }

  void add(float[] points, int index) {
    cells.add(cell(points, index));
  }

  boolean has(float[] points, int index) {
    long cell = cell(points, index);
    for (long column = -1; column <= 1; column++) {
      for (long row = -1; row <= 1; row++) {
        if (cells.contains(cell + (column << Integer.SIZE) + row)) {
          return true;
        }
      }
    }
    return false;
  }

  private long cell(float[] points, int index) {
    return ((long) Math.round(points[2 * index] * cellsPerPixel) << Integer.SIZE)
        + Math.round(points[2 * index + 1] * cellsPerPixel);
  }
}
