package org.tiepoint.collection.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.index.internal.plan.BuiltIndex;

/**
 * One index over the rows of several images.
 *
 * @param images their numbers, rising
 * @param starts where each begins in the rows, and last where the rows end
 * @param removed the rows of images that have since been removed
 */
public record Segment(Rows rows, BuiltIndex built, int[] images, int[] starts, BitSet removed) {
  int liveRows() {
    return rows.rows() - removed.cardinality();
  }

  int firstImage() {
    return images[0];
  }

  /** The number after that of the last image. */
  int endImage() {
    return images[images.length - 1] + 1;
  }

  /** This segment with the removals so far marked. */
  public Segment markedFrom(ImageTable all) {
    BitSet marks = null;
    for (int i = 0; i < images.length; i++) {
      if (!removed.get(starts[i]) && all.get(images[i]).removed()) {
        marks = marks == null ? (BitSet) removed.clone() : marks;
        marks.set(starts[i], starts[i + 1]);
      }
    }
    return marks == null ? this : new Segment(rows, built, images, starts, marks);
  }

  /** These segments with the removals marked, less those that have no rows left. */
  static List<Segment> marked(List<Segment> segments, ImageTable all) {
    List<Segment> marked = new ArrayList<>();
    for (Segment old : segments) {
      Segment segment = old.markedFrom(all);
      if (segment.liveRows() > 0) {
        marked.add(segment);
      }
    }
    return marked;
  }

  /** These segments, in order, with this one in place of those that it overlaps. */
  List<Segment> placedAmong(List<Segment> others) {
    List<Segment> placed = new ArrayList<>();
    for (Segment other : others) {
      if (other.endImage() <= firstImage()) {
        placed.add(other);
      }
    }
    placed.add(this);
    for (Segment other : others) {
      if (other.firstImage() >= endImage()) {
        placed.add(other);
      }
    }
    return placed;
  }

  boolean overlaps(Segment other) {
    return firstImage() < other.endImage() && other.firstImage() < endImage();
  }
}
