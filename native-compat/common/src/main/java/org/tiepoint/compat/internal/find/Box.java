package org.tiepoint.compat.internal.find;

import java.util.function.IntPredicate;

/** A rectangle of whole pixels. */
record Box(int left, int top, int width, int height) {
  /** The least box round the pixels of an image whose indices pass. Some must. */
  static Box around(int width, int height, IntPredicate pixels) {
    int left = width;
    int top = height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (pixels.test(y * width + x)) {
          left = Math.min(left, x);
          top = Math.min(top, y);
          right = Math.max(right, x + 1);
          bottom = y + 1;
        }
      }
    }
    return new Box(left, top, right - left, bottom - top);
  }

  /** Grown on all sides, but only within an image of this size. */
  Box grown(int margin, int mostWidth, int mostHeight) {
    int x = Math.max(0, left - margin);
    int y = Math.max(0, top - margin);
    return new Box(
        x,
        y,
        Math.min(mostWidth, left + width + margin) - x,
        Math.min(mostHeight, top + height + margin) - y);
  }
}
