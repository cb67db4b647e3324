package org.tiepoint.kernel.internal.scan;

import java.util.Arrays;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;

/** A tile for too few points to fill a vector loop. It takes four coordinates to a product. */
final class RowTile extends PointTile {
  private final long[] point;

  /** Point after point, a stretch each, in the high 16 bits. */
  private int[] scores = {};

  private int[] least = {};

  RowTile(Points points) {
    super(points);
    point = new long[points.stride / 2];
  }

  @Override
  void score(PointTable table) {
    scores = scores.length < count * STRETCH ? new int[2 * count * STRETCH] : scores;
    for (int i = 0; i < count; i++) {
      int at = positions[from + i] * points.stride;
      for (int w = 0; w < table.stride(); w++) {
        point[w] = points.words[at + 2 * w] + ((long) points.words[at + 2 * w + 1] << 32);
      }
      scoreRows(table, i * STRETCH);
    }
  }

  private void scoreRows(PointTable table, int into) {
    long[] longs = table.longs();
    int[] halfNorms = table.halfNorms();
    int stride = table.stride();
    for (int row = 0; row < rows; row++) {
      scores[into + row] = (halfNorms[firstRow + row] << 16) + 0x8000;
    }
    int w = 0;
    for (; w + 6 <= stride; w += 6) {
      addSix(longs, firstRow * stride + w, stride, w, into);
    }
    for (; w < stride; w += 2) {
      addTwo(longs, firstRow * stride + w, stride, w, into);
    }
  }

  private void addSix(long[] longs, int first, int stride, int w, int into) {
    long a = point[w], b = point[w + 1], c = point[w + 2];
    long d = point[w + 3], e = point[w + 4], f = point[w + 5];
    int[] sums = scores;
    for (int row = 0, at = first; row < rows; row++, at += stride) {
      long sum = longs[at] * a + longs[at + 1] * b + longs[at + 2] * c;
      sum += longs[at + 3] * d + longs[at + 4] * e + longs[at + 5] * f;
      sums[into + row] += (int) (sum >> 32);
    }
  }

  private void addTwo(long[] longs, int first, int stride, int w, int into) {
    long a = point[w], b = point[w + 1];
    int[] sums = scores;
    for (int row = 0, at = first; row < rows; row++, at += stride) {
      sums[into + row] += (int) ((longs[at] * a + longs[at + 1] * b) >> 32);
    }
  }

  @Override
  public int scoreOf(int point, int row) {
    return score(scores[point * STRETCH + row]);
  }

  @Override
  public int[] least(PointTable table) {
    least = least.length < count ? new int[count] : least;
    Arrays.fill(least, NO_ENTRY);
    for (int first = 0; first < table.count(); first += STRETCH) {
      score(table, first);
      for (int i = 0; i < count; i++) {
        least[i] = Math.min(least[i], leastOf(i) + first);
      }
    }
    return least;
  }

  private int entry(int at) {
    return (scores[at] & 0xFFFF0000) | (at & (STRETCH - 1));
  }

  private int leastOf(int i) {
    int entry = NO_ENTRY;
    for (int at = i * STRETCH; at < i * STRETCH + rows; at++) {
      entry = Math.min(entry, entry(at));
    }
    return entry;
  }

  @Override
  public int listLeastTwo() {
    makeRoom(2 * count);
    int hits = 0;
    for (int i = 0; i < count; i++) {
      for (int rank = 0; rank < Math.min(2, rows); rank++) {
        int entry = leastOf(i);
        scores[i * STRETCH + row(entry)] = NO_ENTRY;
        hitPositions[hits] = positions[from + i];
        hitEntries[hits++] = entry;
      }
    }
    return hits;
  }

  @Override
  public int listBelow(int[] limits) {
    int hits = 0;
    for (int i = 0; i < count; i++) {
      makeRoom(hits + rows);
      int position = positions[from + i];
      int limit = limits[position] << 16;
      for (int at = i * STRETCH; at < i * STRETCH + rows; at++) {
        if (scores[at] < limit) {
          hitPositions[hits] = position;
          hitEntries[hits++] = entry(at);
        }
      }
    }
    return hits;
  }
}
