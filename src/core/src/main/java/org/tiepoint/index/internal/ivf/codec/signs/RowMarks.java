package org.tiepoint.index.internal.ivf.codec.signs;

/** A bit for each row of a cell, which is turned into a list with no branch to mispredict. */
public final class RowMarks {
  /** Set by a sieve, 64 rows to a word. All zero once they are listed. */
  public final long[] words;

  private final int[] occupied;
  private int occupiedWords;

  public RowMarks(int mostRows) {
    words = new long[wordsFor(mostRows)];
    occupied = new int[words.length];
  }

  private static int wordsFor(int rows) {
    return (rows + Long.SIZE - 1) / Long.SIZE;
  }

  /** Drops the marks past the last of at least one row, and gets ready to list the others. */
  public void close(int rows) {
    int used = wordsFor(rows);
    words[used - 1] &= -1L >>> -rows;
    int count = 0;
    for (int w = 0; w < used; w++) {
      occupied[count] = w;
      count += isNonZero(words[w]);
    }
    occupiedWords = count;
  }

  /** Appends the positions of the marked rows, and returns where they end. */
  public int list(int[] into, int at) {
    int end = at;
    // A bit of every word a round, as the processor could not predict how many bits a word has.
    while (occupiedWords > 0) {
      int taken = occupiedWords;
      occupiedWords = takeLowestBits(taken, into, end);
      end += taken;
    }
    return end;
  }

  /** Returns how many words are still occupied. */
  private int takeLowestBits(int count, int[] into, int at) {
    int left = 0;
    for (int i = 0; i < count; i++) {
      int w = occupied[i];
      long bits = words[w];
      into[at + i] = w * Long.SIZE + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      words[w] = bits;
      occupied[left] = w;
      left += isNonZero(bits);
    }
    return left;
  }

  private static int isNonZero(long bits) {
    return (int) ((bits | -bits) >>> 63);
  }
}
