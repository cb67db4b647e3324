package org.tiepoint.collection.internal;

/**
 * An index to build over the live images numbered {@code from} to below {@code to}, in place of the
 * segments among them.
 *
 * @param tunes whether {@code auto} tunes on these rows, which are then all of the collection's
 */
record Merge(int from, int to, int rows, boolean tunes) {
  static Merge of(ImageTable images, int from, int to, boolean tunes) {
    return new Merge(from, to, images.rows(from, to), tunes);
  }

  boolean overlaps(Segment segment) {
    return from < segment.endImage() && segment.firstImage() < to;
  }
}
