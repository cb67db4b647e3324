package org.tiepoint.kernel.internal.scan;

import java.util.Arrays;
import org.tiepoint.kernel.internal.quantize.QuerySigns;
import org.tiepoint.kernel.internal.quantize.SignEncoder;

/**
 * Gives every row a <em>level</em> for one query, 64 rows at a time. Belongs to one thread.
 *
 * <p>The scan reads only 60 planes, where the query is far from zero, in 15 groups of four. A row's
 * level is the number of groups in which it has a wrong sign. The four binary digits of all levels
 * are kept as planes too, and summed by carry-save adders.
 *
 * <p>The loops are as small as they are because JDK 17 turns no larger one into SIMD. As such they
 * wait on the cache, so the Vector API has nothing to add.
 */
public final class PlaneScan {
  public static final int LEVELS = 16;

  private static final int DIGITS = 4;
  private static final int PLANES_PER_SIGN = 2 * (LEVELS - 1);

  private final long[][] digits = new long[DIGITS][];

  /** For each digit, a plane that waits for a third to be added with. */
  private final long[][] waiting = new long[DIGITS - 1][];

  private final int[] planesHeld = new int[DIGITS];
  private long[] incoming;
  private final int[] positive = new int[SignEncoder.BITS];
  private final int[] negative = new int[SignEncoder.BITS];

  private final RowMarks marks;
  private int rows;
  private int words;

  public PlaneScan(int mostRows) {
    incoming = new long[BitPlanes.wordsFor(mostRows)];
    marks = new RowMarks(mostRows);
    for (int digit = 0; digit < DIGITS; digit++) {
      digits[digit] = new long[BitPlanes.wordsFor(mostRows)];
    }
    for (int digit = 0; digit < waiting.length; digit++) {
      waiting[digit] = new long[BitPlanes.wordsFor(mostRows)];
    }
  }

  /** Finds the levels. */
  public void scan(BitPlanes planes, QuerySigns query) {
    listFar(query, 0, positive, BitPlanes.ONES);
    listFar(query, -1, negative, BitPlanes.ZEROS);
    rows = planes.rows;
    words = planes.words;
    Arrays.fill(planesHeld, 0);
    long[][] bits = planes.planes;
    for (int at = 0; at < PLANES_PER_SIGN; at += 2) {
      markWrongSigns(
          bits[positive[at]],
          bits[positive[at + 1]],
          bits[negative[at]],
          bits[negative[at + 1]],
          incoming);
      countIncoming();
    }
  }

  private static void listFar(QuerySigns query, long inversion, int[] into, int filler) {
    int count = 0;
    for (int word = 0; word < SignEncoder.WORDS; word++) {
      long far = query.far[word] & (query.signs[word] ^ inversion);
      for (long bits = far; bits != 0; bits &= bits - 1) {
        into[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
    }
    while (count < PLANES_PER_SIGN) {
      into[count++] = filler;
    }
  }

  /** Three planes of one digit become one, and a carry. After 15 groups each digit holds one. */
  private void countIncoming() {
    int digit = 0;
    for (; planesHeld[digit] == 2; digit++) {
      add(digits[digit], incoming, waiting[digit]);
      planesHeld[digit] = 1;
    }
    long[][] place = planesHeld[digit]++ == 0 ? digits : waiting;
    long[] free = place[digit];
    place[digit] = incoming;
    incoming = free;
  }

  private void markWrongSigns(long[] up, long[] up2, long[] down, long[] down2, long[] wrong) {
    for (int w = 0; w < words; w++) {
      wrong[w] = ~(up[w] & up2[w]) | down[w] | down2[w];
    }
  }

  /** Adds two planes to {@code sums}, and leaves the carries in the first of the two. */
  private void add(long[] sums, long[] first, long[] second) {
    for (int w = 0; w < words; w++) {
      long a = sums[w], b = first[w], c = second[w];
      sums[w] = a ^ b ^ c;
      first[w] = (a & b) | ((a ^ b) & c);
    }
  }

  /** Marks the rows of these levels, which must be listed next, and returns how many they are. */
  public int mark(int first, int last) {
    for (int level = first; level <= last; ) {
      // Levels that differ only in their lowest digits are marked in one pass.
      int free = 0;
      while (free < DIGITS - 1 && (level & 1 << free) == 0 && level + (2 << free) <= last + 1) {
        free++;
      }
      markLevels(level, free);
      level += 1 << free;
    }
    marks.close(rows);
    return marks.count();
  }

  /** Appends the positions of the marked rows, and returns where they end. */
  public int listMarked(int[] into, int at) {
    return marks.list(into, at);
  }

  /** A free digit is left out by testing the highest one in its place. */
  private void markLevels(int level, int free) {
    int first = free > 0 ? 3 : 0, second = free > 1 ? 3 : 1, third = free > 2 ? 3 : 2;
    long[] members = marks.words;
    long[] p = digits[first], q = digits[second], r = digits[third], s = digits[3];
    long a = (level >> first & 1) - 1L, b = (level >> second & 1) - 1L;
    long c = (level >> third & 1) - 1L, d = (level >> 3 & 1) - 1L;
    for (int w = 0; w < words; w++) {
      members[w] |= (p[w] ^ a) & (q[w] ^ b) & (r[w] ^ c) & (s[w] ^ d);
    }
  }
}
