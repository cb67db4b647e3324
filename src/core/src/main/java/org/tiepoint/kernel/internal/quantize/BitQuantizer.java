package org.tiepoint.kernel.internal.quantize;

import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Panel;

/** Bits are their own quantizer. */
final class BitQuantizer implements Quantizer {
  private final int stride;

  BitQuantizer(MetricSpace space) {
    stride = Codes.strideFor(2 * ((ByteRows) space.rows()).stride());
  }

  @Override
  public void write(Output out) {}

  @Override
  public int stride() {
    return stride;
  }

  @Override
  public void encode(MetricSpace space, int[] ids, int from, int to, Codes codes, int at) {
    ByteRows rows = (ByteRows) space.rows();
    int longs = rows.stride();
    for (int i = from; i < to; i++) {
      int start = (at + i - from) * stride;
      for (int w = 0; w < longs; w++) {
        long word = rows.words()[ids[i] * longs + w];
        codes.words[start + 2 * w] = (int) word;
        codes.words[start + 2 * w + 1] = (int) (word >>> 32);
      }
    }
  }

  @Override
  public void tile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    KernelSet.CHOSEN.hammingTile(panel, queries, which, from, count, scores);
  }

  @Override
  public float scorePerRaw() {
    return 1;
  }

  @Override
  public boolean isLossless() {
    return true;
  }

  /** The majority of each bit. Plane {@code p} holds digit {@code p} of all 32 counts of a word. */
  @Override
  public void mean(Codes codes, int[] members, Codes means, int at) {
    int digits = Integer.SIZE - Integer.numberOfLeadingZeros(members.length);
    // Counting starts where a majority, and only a majority, carries into the top plane.
    int start = (1 << digits) - (members.length / 2 + 1);
    int[] planes = new int[digits + 1];
    for (int w = 0; w < stride; w++) {
      for (int p = 0; p <= digits; p++) {
        planes[p] = -(start >> p & 1);
      }
      for (int member : members) {
        int carry = codes.words[member * stride + w];
        for (int p = 0; p <= digits; p++) {
          int next = planes[p] & carry;
          planes[p] ^= carry;
          carry = next;
        }
      }
      means.words[at * stride + w] = planes[digits];
    }
  }
}
