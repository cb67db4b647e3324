package org.tiepoint.collection.internal;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.RowFilter;

/** The caller's filter and the removals, in the row numbers of one segment. */
final class SegmentFilter implements RowFilter {
  private final int[] images;
  private final int[] starts;
  private final BitSet removed;
  private final @Nullable PairFilter pairs;

  private SegmentFilter(Segment segment, @Nullable PairFilter pairs) {
    this.images = segment.images();
    this.starts = segment.starts();
    this.removed = segment.removed();
    this.pairs = pairs;
  }

  /** Returns null if every row is allowed. */
  static @Nullable RowFilter of(Segment segment, @Nullable PairFilter pairs) {
    return pairs == null && segment.removed().isEmpty() ? null : new SegmentFilter(segment, pairs);
  }

  @Override
  public boolean allows(int query, int row) {
    if (removed.get(row)) {
      return false;
    } else if (pairs == null) {
      return true;
    }
    int slot = Locator.slot(starts, row);
    return pairs.allows(query, images[slot], row - starts[slot]);
  }

  @Override
  public int listAllowed(int query, int rows, int[] into) {
    int end = 0;
    for (int slot = 0; slot < images.length; slot++) {
      if (!removed.get(starts[slot])) {
        long[] bits = pairs instanceof PairMask mask ? mask.allowedRows(query, images[slot]) : null;
        end = bits != null ? listBits(bits, slot, into, end) : listByAsking(query, slot, into, end);
      }
    }
    return end;
  }

  private int listBits(long[] bits, int slot, int[] into, int at) {
    int end = at;
    for (int word = 0; word < bits.length; word++) {
      for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
        int row = starts[slot] + word * Long.SIZE + Long.numberOfTrailingZeros(rest);
        if (row < starts[slot + 1]) {
          into[end++] = row;
        }
      }
    }
    return end;
  }

  /** One image a loop, so that the compiler can lift a test of the image out of it. */
  private int listByAsking(int query, int slot, int[] into, int at) {
    PairFilter filter = pairs;
    int image = images[slot];
    int first = starts[slot];
    int rows = starts[slot + 1] - first;
    int end = at;
    for (int row = 0; row < rows; row++) {
      if (filter == null || filter.allows(query, image, row)) {
        into[end++] = first + row;
      }
    }
    return end;
  }
}
