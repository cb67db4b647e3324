package org.tiepoint.kernel.internal.quantize;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.Panel;

/**
 * Turns rows into integer {@link Codes} that tiles score exactly. A score measures squared distance
 * in the quantizer, and so tells which rows are worth their true distance.
 */
public sealed interface Quantizer permits BitQuantizer, GridQuantizer {
  /** A tile kernel. */
  interface Tiler {
    void tile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores);
  }

  /** Floats and bytes keep so many principal components, or with 0 every coordinate. */
  static Quantizer of(MetricSpace space, int components, SplittableRandom random) {
    return space.isBinary()
        ? new BitQuantizer(space)
        : GridQuantizer.fit(space, components, random);
  }

  static Quantizer read(Input in, MetricSpace space) {
    return space.isBinary() ? new BitQuantizer(space) : GridQuantizer.read(in, space);
  }

  void write(Output out);

  /** Words per code. */
  int stride();

  /** Encodes the rows {@code ids[from..to)} into {@code codes}, from {@code at} on. */
  void encode(MetricSpace space, int[] ids, int from, int to, Codes codes, int at);

  default Codes encode(MetricSpace space, int[] ids, Workers workers) {
    Codes codes = new Codes(ids.length, stride());
    workers.ranges(ids.length, 512, 8192, (from, to) -> encode(space, ids, from, to, codes, from));
    return codes;
  }

  void tile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores);

  /** The score that a raw distance of one amounts to. */
  float scorePerRaw();

  /** Whether scores are the raw distances themselves. */
  boolean isLossless();

  /** Stores the mean of at least one member at {@code means[at]}. */
  void mean(Codes codes, int[] members, Codes means, int at);
}
