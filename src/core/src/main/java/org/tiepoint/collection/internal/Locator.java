package org.tiepoint.collection.internal;

import java.util.Arrays;
import java.util.List;

/**
 * Turns a snapshot's row numbers into images and their own rows. It holds no descriptors.
 *
 * @param starts where each of the images begins, and last where the rows end
 */
public record Locator(int[] images, int[] starts) {
  static Locator of(List<Segment> segments) {
    int count = 0;
    for (Segment segment : segments) {
      count += segment.images().length;
    }
    int[] images = new int[count];
    int[] starts = new int[count + 1];
    int slot = 0;
    for (Segment segment : segments) {
      for (int i = 0; i < segment.images().length; i++, slot++) {
        images[slot] = segment.images()[i];
        starts[slot + 1] = starts[slot] + segment.starts()[i + 1] - segment.starts()[i];
      }
    }
    return new Locator(images, starts);
  }

  /** The position in {@code starts} of the image that holds this row. */
  static int slot(int[] starts, int row) {
    if (starts.length == 2) {
      return 0;
    }
    int found = Arrays.binarySearch(starts, row);
    return found >= 0 ? found : -found - 2;
  }

  /** The position in {@code images} of the image that holds this row. */
  public int slot(int row) {
    return slot(starts, row);
  }

  public int image(int row) {
    return images[slot(starts, row)];
  }

  public int row(int row) {
    return row - starts[slot(starts, row)];
  }
}
