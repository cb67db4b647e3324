package org.tiepoint.kernel.internal.quantize;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.GridCodes;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Panel;
import org.tiepoint.kernel.internal.simd.TileShape;

/** Floats and bytes as grid points: rounded, and perhaps projected onto principal axes. */
final class GridQuantizer implements Quantizer {

  private final Rounding rounding;
  private final @Nullable Projection projection;

  private GridQuantizer(Rounding rounding, @Nullable Projection projection) {
    this.rounding = rounding;
    this.projection = projection;
  }

  static GridQuantizer fit(MetricSpace space, int components, SplittableRandom random) {
    Rounding rounding = Rounding.fit(space, random);
    boolean reduces = components > 0 && components < space.dimensions();
    return new GridQuantizer(
        rounding, reduces ? Projection.fit(space, rounding, components, random) : null);
  }

  static GridQuantizer read(Input in, MetricSpace space) {
    return new GridQuantizer(
        Rounding.read(in, space),
        in.readBoolean() ? Projection.read(in, space.dimensions()) : null);
  }

  @Override
  public void write(Output out) {
    rounding.write(out);
    out.writeBoolean(projection != null);
    if (projection != null) {
      projection.write(out);
    }
  }

  @Override
  public int stride() {
    return projection == null ? rounding.stride() : GridCodes.strideFor(projection.components());
  }

  @Override
  public void encode(MetricSpace space, int[] ids, int from, int to, Codes codes, int at) {
    if (projection == null) {
      rounding.encode(space, ids, from, to, codes, at, true);
      return;
    }
    Codes full = new Codes(Math.min(TileShape.projectedRows(), to - from), rounding.stride());
    for (int first = from; first < to; first += full.count) {
      int count = Math.min(full.count, to - first);
      rounding.encode(space, ids, first, first + count, full, 0, false);
      projection.apply(full, count, codes, at + first - from);
    }
  }

  @Override
  public void tile(Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    KernelSet.CHOSEN.gridTile(panel, queries, which, from, count, scores);
  }

  @Override
  public float scorePerRaw() {
    return rounding.scale() * rounding.scale() / 2;
  }

  @Override
  public boolean isLossless() {
    return false;
  }

  @Override
  public void mean(Codes codes, int[] members, Codes means, int at) {
    int stride = codes.stride;
    long[] sums = new long[2 * stride];
    for (int member : members) {
      for (int w = 0; w < stride; w++) {
        int word = codes.words[member * stride + w];
        sums[w] += GridCodes.low(word);
        sums[stride + w] += GridCodes.high(word);
      }
    }
    int[] point = new int[sums.length];
    for (int d = 0; d < point.length; d++) {
      point[d] = (int) Math.rint((double) sums[d] / members.length);
    }
    GridCodes.put(point, 0, means, at);
  }
}
