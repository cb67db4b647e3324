package org.tiepoint.collection.internal;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.index.IndexSpec;

/**
 * The images by number, immutable. Removed ones take no room, so a map that has run for days costs
 * what its present images do. Walk {@link #present}, not the list.
 */
public final class ImageTable extends AbstractList<Image> {
  static final ImageTable EMPTY = new ImageTable(0, new int[0], new Image[0]);

  private final int count;
  private final int[] numbers;
  private final Image[] images;

  private ImageTable(int count, int[] numbers, Image[] images) {
    this.count = count;
    this.numbers = numbers;
    this.images = images;
  }

  static ImageTable of(Image only) {
    return new ImageTable(1, new int[1], new Image[] {only});
  }

  /** A table in which {@code count} numbers have been given out. */
  public static ImageTable of(int count, SortedMap<Integer, Image> present) {
    int[] numbers = new int[present.size()];
    int slot = 0;
    for (int number : present.keySet()) {
      numbers[slot++] = number;
    }
    return new ImageTable(count, numbers, present.values().toArray(new Image[0]));
  }

  @Override
  public int size() {
    return count;
  }

  @Override
  public Image get(int number) {
    int slot = Arrays.binarySearch(numbers, Objects.checkIndex(number, count));
    return slot < 0 ? Image.REMOVED : images[slot];
  }

  /** The numbers of the images that have not been removed, rising. */
  public int[] present() {
    return numbers.clone();
  }

  /** The numbers from {@code from} to below {@code to} of the images that have rows, rising. */
  int[] live(int from, int to) {
    int[] live = new int[numbers.length];
    int size = 0;
    for (int slot = 0; slot < numbers.length; slot++) {
      if (numbers[slot] >= from && numbers[slot] < to && images[slot].count() > 0) {
        live[size++] = numbers[slot];
      }
    }
    return Arrays.copyOf(live, size);
  }

  int rows(int from, int to) {
    int rows = 0;
    for (int slot = 0; slot < numbers.length; slot++) {
      rows += numbers[slot] >= from && numbers[slot] < to ? images[slot].count() : 0;
    }
    return rows;
  }

  /** Rows of the kind that the first live image has, or null if there is none. */
  @Nullable Rows kind() {
    for (Image image : images) {
      if (image.count() > 0) {
        return image.source();
      }
    }
    return null;
  }

  /** Returns a table in which the segment's images read their rows from it. */
  ImageTable movedTo(Segment segment) {
    Image[] moved = images.clone();
    for (int i = 0; i < segment.images().length; i++) {
      int slot = Arrays.binarySearch(numbers, segment.images()[i]);
      moved[slot] = moved[slot].movedTo(segment.rows(), segment.starts()[i]);
    }
    return new ImageTable(count, numbers, moved);
  }

  /** Refuses images that cannot be searched together under this spec. */
  void checkOneKind(IndexSpec spec) {
    int first = -1;
    for (int slot = 0; slot < images.length; slot++) {
      if (images[slot].count() > 0) {
        first = first < 0 ? slot : first;
        checkAlike(slot, first, spec);
      }
    }
  }

  private void checkAlike(int slot, int first, IndexSpec spec) {
    Rows rows = images[slot].source();
    Rows firstRows = images[first].source();
    if (rows.type() == firstRows.type() && rows.width() == firstRows.width()) {
      return;
    }
    rows.checkComparable(name(slot), firstRows, name(first));
    if (!spec.metric().isPresent()) {
      throw new IllegalArgumentException(
          "descriptors differ in type: "
              + name(slot)
              + " is "
              + rows.type()
              + ", but "
              + name(first)
              + " is "
              + firstRows.type()
              + "; set a metric in the spec to compare them");
    }
  }

  private String name(int slot) {
    String name = images[slot].name();
    return "image " + numbers[slot] + (name == null ? "" : " (" + name + ")");
  }
}
