package org.tiepoint.kernel.internal.simd;

import org.tiepoint.data.internal.Ids;

/** Codes transposed, one array per word, so that each vector lane holds a different row. */
public final class Panel {
  /** Arrays are padded to two of the widest vectors, so that tiles need no tail. */
  private static final int LANE_GROUP = 32;

  /**
   * C2 vectorises a plain loop only if it has run some 150 times a call on average, and decides
   * once for the life of the JVM. So plain tiles run at least this many lanes, and arrays are
   * padded to it.
   */
  public static final int LONG_LOOP = 160;

  /** Panels of fewer rows take separate loops, which cannot spoil that average. */
  static final int SHORT_LOOP = 24;

  public final int[][] words;
  public final int[] bias;

  public final int count;

  /** The largest slack among the rows. */
  public float slack;

  public Panel(int count, int stride) {
    this.words = arrays(stride, count);
    this.bias = new int[padded(count)];
    this.count = count;
  }

  public static Panel of(Codes codes) {
    Panel panel = new Panel(codes.count, codes.stride);
    panel.fill(codes);
    return panel;
  }

  private void fill(Codes codes) {
    // Four words a pass: each row's cache line is then fetched four times, not sixteen.
    int[] all = Ids.upTo(count);
    for (int word = 0; word < codes.stride; word += 4) {
      LaneLoops.gatherWords(codes.words, codes.stride, all, 0, count, word, words);
    }
    slack = 0;
    for (int i = 0; i < count; i++) {
      bias[i] = codes.bias[i];
      float own = codes.slack[i];
      slack = own > slack ? own : slack;
    }
  }

  /** Reads the panel through once. Memory serves that far sooner than a tile's many streams. */
  public int fetch() {
    int sum = 0;
    for (int[] lanes : words) {
      for (int at = 0; at < count; at += 16) {
        sum += lanes[at];
      }
    }
    return sum;
  }

  /** Room for the scores of {@code queries} queries against panels of up to {@code rows} rows. */
  public static int[][] scores(int queries, int rows) {
    return arrays(Math.min(queries, Kernels.TILE_QUERIES), rows);
  }

  /** The JVM allocates a two-dimensional array through a slow call; a loop it compiles inline. */
  private static int[][] arrays(int count, int rows) {
    int[][] arrays = new int[count][];
    for (int i = 0; i < count; i++) {
      arrays[i] = new int[padded(rows)];
    }
    return arrays;
  }

  private static int padded(int count) {
    return wholeVectors(count < SHORT_LOOP ? count : Math.max(count, LONG_LOOP));
  }

  public static int wholeVectors(int count) {
    return (count + LANE_GROUP - 1) / LANE_GROUP * LANE_GROUP;
  }
}
