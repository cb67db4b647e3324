package org.tiepoint.kernel.internal.simd;

import java.util.Arrays;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;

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

  /** The rows in use. Only a scratch panel changes. */
  public int count;

  /** The largest slack among the rows. */
  public float slack;

  public Panel(int count, int stride) {
    this(arrays(stride, count), new int[padded(count)], count, 0);
  }

  private Panel(int[][] words, int[] bias, int count, float slack) {
    this.words = words;
    this.bias = bias;
    this.count = count;
    this.slack = slack;
  }

  public static Panel of(Codes codes) {
    return of(codes, Ids.upTo(codes.count));
  }

  public static Panel of(Codes codes, int[] positions) {
    Panel panel = new Panel(positions.length, codes.stride);
    panel.fill(codes, positions);
    return panel;
  }

  private void fill(Codes codes, int[] positions) {
    // Four words a pass: each row's cache line is then fetched four times, not sixteen.
    for (int word = 0; word < codes.stride; word += 4) {
      fillFourWords(codes, positions, word);
    }
    slack = 0;
    for (int i = 0; i < positions.length; i++) {
      bias[i] = codes.bias[positions[i]];
      float own = codes.slack[positions[i]];
      slack = own > slack ? own : slack;
    }
  }

  private void fillFourWords(Codes codes, int[] positions, int word) {
    int[] source = codes.words;
    int[] a = words[word], b = words[word + 1], c = words[word + 2], d = words[word + 3];
    for (int i = 0; i < positions.length; i++) {
      int at = positions[i] * codes.stride + word;
      a[i] = source[at];
      b[i] = source[at + 1];
      c[i] = source[at + 2];
      d[i] = source[at + 3];
    }
  }

  public static Panel read(Input in, int count, int stride) {
    float slack = in.readFloat();
    int[] bias = Arrays.copyOf(in.readInts(count), padded(count));
    int[][] words = new int[stride][];
    for (int word = 0; word < stride; word++) {
      words[word] = Arrays.copyOf(in.readInts(count), padded(count));
    }
    return new Panel(words, bias, count, slack);
  }

  public void write(Output out) {
    out.writeFloat(slack);
    out.writeInts(Arrays.copyOf(bias, count));
    for (int[] lanes : words) {
      out.writeInts(Arrays.copyOf(lanes, count));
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
