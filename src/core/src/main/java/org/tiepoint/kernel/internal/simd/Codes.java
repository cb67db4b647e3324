package org.tiepoint.kernel.internal.simd;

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
    this.count = count;
    this.stride = stride;
    this.words = new int[count * stride];
    this.bias = new int[count];
    this.slack = new float[count];
  }

  public static int strideFor(int words) {
    return (words + WORD_GROUP - 1) / WORD_GROUP * WORD_GROUP;
  }
}
