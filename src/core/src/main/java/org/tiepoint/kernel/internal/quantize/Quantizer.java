package org.tiepoint.kernel.internal.quantize;

import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * Turns rows into integer {@link Codes} that tiles score exactly. A score bounds the distance, and
 * so tells which rows are worth their true one.
 */
public sealed interface Quantizer permits BitQuantizer, GridQuantizer {
  static Quantizer of(MetricSpace space) {
    return space.isBinary() ? new BitQuantizer(space) : GridQuantizer.fit(space);
  }

  /** Words per code. */
  int stride();

  Codes encode(MetricSpace space, int[] ids);

  void tile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores);

  /** The score that a raw distance of one amounts to. */
  float scorePerRaw();

  /** Whether scores are the raw distances themselves. */
  boolean isLossless();
}
