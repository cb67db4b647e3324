package org.tiepoint.kernel.internal.quantize;

import org.tiepoint.data.internal.ByteRows;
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
  public int stride() {
    return stride;
  }

  @Override
  public Codes encode(MetricSpace space, int[] ids) {
    Codes codes = new Codes(ids.length, stride);
    ByteRows rows = (ByteRows) space.rows();
    int longs = rows.stride();
    for (int i = 0; i < ids.length; i++) {
      int start = i * stride;
      for (int w = 0; w < longs; w++) {
        long word = rows.words()[ids[i] * longs + w];
        codes.words[start + 2 * w] = (int) word;
        codes.words[start + 2 * w + 1] = (int) (word >>> 32);
      }
    }
    return codes;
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
}
