package org.tiepoint.kernel.internal.simd;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;

/** Rows in the form that tiles read: 32-bit words, row after row. */
public final class Codes {
  /** Rows are padded to a multiple of this many words, which the plain tiles take in one pass. */
  static final int WORD_GROUP = 8;

  public final int count;
  public final int stride;
  public final int[] words;

  /** The part of a grid score that depends on one row alone. */
  public final int[] bias;

  /** How far, at most, rounding moved each row. */
  public final float[] slack;

  public Codes(int count, int stride) {
    this(stride, new int[count * stride], new int[count]);
  }

  private Codes(int stride, int[] words, int[] bias) {
    this.count = bias.length;
    this.stride = stride;
    this.words = words;
    this.bias = bias;
    this.slack = new float[count];
  }

  public static Codes read(Input in, int stride) {
    int[] bias = in.readInts(Input.ANY);
    Input.check((long) bias.length * stride <= Integer.MAX_VALUE, "number of codes");
    return new Codes(stride, in.readInts(bias.length * stride), bias);
  }

  /** Leaves out the slacks. */
  public void write(Output out) {
    out.writeInts(bias);
    out.writeInts(words);
  }

  public static int strideFor(int words) {
    return (words + WORD_GROUP - 1) / WORD_GROUP * WORD_GROUP;
  }

  public Codes select(int[] positions) {
    Codes chosen = new Codes(positions.length, stride);
    for (int i = 0; i < positions.length; i++) {
      copy(positions[i], chosen, i);
    }
    return chosen;
  }

  public void copy(int position, Codes target, int at) {
    System.arraycopy(words, position * stride, target.words, at * stride, stride);
    target.bias[at] = bias[position];
    target.slack[at] = slack[position];
  }
}
