package org.tiepoint.index.internal.ivf;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.KMeans;
import org.tiepoint.kernel.internal.quantize.CodeTable;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Kernels;
import org.tiepoint.kernel.internal.simd.LeastScores;

/** A few rounds of k-means on codes. For bits, a centre is the majority of its members. */
public final class Clustering {
  private static final Kernels KERNELS = KernelSet.CHOSEN;

  private Clustering() {}

  /** Centres fitted to a sample of {@code perCentre} codes each. */
  public static CodeTable centres(
      Quantizer quantizer,
      Codes codes,
      int count,
      int perCentre,
      int iterations,
      SplittableRandom random,
      Workers workers) {
    int[] sample = Ids.sample(Ids.upTo(codes.count), count * perCentre, random);
    Codes centres = codes.select(Ids.sample(sample, count, random));
    new Means(quantizer, codes, centres, workers).refine(sample, iterations);
    return new CodeTable(quantizer::tile, centres);
  }

  private record Means(Quantizer quantizer, Codes codes, Codes centres, Workers workers)
      implements KMeans {
    @Override
    public int centreCount() {
      return centres.count;
    }

    @Override
    public int[] assign(int[] rows) {
      return Clustering.assign(new CodeTable(quantizer::tile, centres), codes, rows, workers);
    }

    @Override
    public void move(int[][] members) {
      workers.each(
          members.length,
          centre -> {
            if (members[centre].length > 0) {
              quantizer.mean(codes, members[centre], centres, centre);
            }
          });
    }
  }

  /** The nearest centre of each of the given codes. */
  public static int[] assign(CodeTable centres, Codes codes, int[] positions, Workers workers) {
    int[] labels = new int[positions.length];
    workers.ranges(
        positions.length,
        256,
        16_384,
        (from, to) ->
            centres.score(
                codes,
                positions,
                from,
                to,
                (at, scores) -> labels[at] = nearest(scores, centres.count())));
    return labels;
  }

  public static int nearest(int[] scores, int count) {
    return LeastScores.position(LeastScores.first(KERNELS.leastTwo(scores, count)));
  }
}
