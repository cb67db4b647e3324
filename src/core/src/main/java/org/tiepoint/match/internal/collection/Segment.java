package org.tiepoint.match.internal.collection;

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

  /** This segment with the removals so far marked. */
  public Segment markedFrom(List<Image> all) {
    BitSet marks = new BitSet();
    for (int i = 0; i < images.length; i++) {
      if (all.get(images[i]).removed()) {
        marks.set(starts[i], starts[i + 1]);
      }
    }
    return new Segment(rows, built, images, starts, marks);
  }
}
