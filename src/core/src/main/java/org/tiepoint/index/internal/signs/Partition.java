package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.ivf.Clustering;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.CodeTable;
import org.tiepoint.kernel.internal.quantize.PrincipalAxes;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.LeastScores;

/**
 * The centres of the cells, and how far a query must look. A neighbour in another cell lies beyond
 * the plane halfway to that cell's centre. In many dimensions only a small share of its distance
 * goes in that one direction, so a cell is needed only if the plane is within that share.
 *
 * @param squaredGaps by a query's nearest cell, the square of {@link #gap} for a distance of one
 */
record Partition(Quantizer quantizer, CodeTable centres, float[] squaredGaps) {
  private static final int COMPONENTS = 64;
  private static final int SAMPLE_PER_CELL = 48;
  private static final int ROUNDS = 3;
  private static final int SAMPLED_CELLS = 768;
  private static final int PAIRS_PER_CELL = 10;
  private static final int ADJACENT_CELLS = 8;

  /** Of the share of a distance that goes towards the next cell. */
  private static final double DEVIATIONS = 2.1;

  /** With the rows of each cell. */
  record Fitted(Partition partition, int[][] members) {}

  static Fitted fit(MetricSpace space, int count, SplittableRandom random, Workers workers) {
    int[] rows = space.usable();
    int components = space.dimensions() <= PrincipalAxes.MAX_DIMENSIONS ? COMPONENTS : 0;
    Quantizer quantizer = Quantizer.of(space, components, random);
    Codes sample =
        quantizer.encode(space, Ids.sample(rows, count * SAMPLE_PER_CELL, random), workers);
    CodeTable centres =
        Clustering.centres(quantizer, sample, count, SAMPLE_PER_CELL, ROUNDS, random, workers);
    Partition partition = new Partition(quantizer, centres, spacings(centres));
    int[][] members = partition.members(space, rows, workers);
    float factor = (float) (DEVIATIONS * DEVIATIONS * partition.meanShare(space, members, random));
    for (int cell = 0; cell < count; cell++) {
      partition.squaredGaps[cell] *= factor;
    }
    return new Fitted(partition, members);
  }

  /** The mean score from each centre to those next to it. Gaps grow with its root. */
  private static float[] spacings(CodeTable centres) {
    int count = centres.count();
    int adjacent = Math.min(ADJACENT_CELLS, count - 1);
    float[] spacings = new float[count];
    Arrays.fill(spacings, 1);
    centres.score(
        centres.codes(),
        Ids.upTo(count),
        0,
        count,
        (cell, scores) -> {
          scores[cell] = LeastScores.STRUCK;
          for (int i = 0; i < adjacent; i++) {
            int next = Clustering.nearest(scores, count);
            spacings[cell] += (float) scores[next] / (float) adjacent;
            scores[next] = LeastScores.STRUCK;
          }
        });
    return spacings;
  }

  /** Encodes a part at a time, as all codes would take more memory than the index. */
  private int[][] members(MetricSpace space, int[] rows, Workers workers) {
    int[] labels = new int[rows.length];
    workers.ranges(
        rows.length,
        256,
        4096,
        (from, to) -> {
          Codes codes = quantizer.encode(space, Arrays.copyOfRange(rows, from, to), Workers.SERIAL);
          int[] part = Clustering.assign(centres, codes, Ids.upTo(to - from), Workers.SERIAL);
          System.arraycopy(part, 0, labels, from, part.length);
        });
    int[][] members = Buckets.groups(labels, centres.count());
    for (int cell = 0; cell < members.length; cell++) {
      members[cell] = Ids.pick(rows, members[cell]);
    }
    return members;
  }

  /**
   * How much of the difference between two rows goes towards the next cell, squared and in
   * spacings. Takes any two rows of a cell, not neighbours: those may be copies, whose differences
   * say nothing about the queries to come.
   */
  private double meanShare(MetricSpace space, int[][] members, SplittableRandom random) {
    DistanceComputer computer = DistanceComputer.forScatteredPairs(space, space);
    double shares = 0;
    int pairs = 0;
    for (int i = 0; i < SAMPLED_CELLS; i++) {
      int own = random.nextInt(members.length);
      if (members[own].length < 3) {
        continue;
      }
      int[] rows = new int[PAIRS_PER_CELL + 2];
      Arrays.setAll(rows, j -> members[own][random.nextInt(members[own].length)]);
      int[][] scores = score(space, rows);
      scores[0][own] = LeastScores.STRUCK;
      int next = Clustering.nearest(scores[0], members.length);
      for (int a = 1, b = 2; b < rows.length; a++, b++) {
        double along = (scores[a][next] - scores[a][own]) - (scores[b][next] - scores[b][own]);
        double share = along * along / squaredGaps[own] / computer.between(rows[a], rows[b]);
        if (Double.isFinite(share)) {
          shares += share;
          pairs++;
        }
      }
    }
    // With too few pairs to tell, every cell is needed.
    return pairs < SAMPLED_CELLS ? Float.MAX_VALUE : shares / pairs;
  }

  int cells() {
    return centres.count();
  }

  /** Of every centre, for each of these rows. */
  int[][] score(MetricSpace space, int[] rows) {
    return centres.scoreAll(quantizer.encode(space, rows, Workers.SERIAL));
  }

  /**
   * How much above the nearest centre one may score whose cell holds a row within this distance.
   */
  float gap(int nearestCell, float rawDistance) {
    return (float) Math.sqrt((double) squaredGaps[nearestCell] * rawDistance);
  }

  static Partition read(Input in, MetricSpace space) {
    Quantizer quantizer = Quantizer.read(in, space);
    Codes centres = Codes.read(in, quantizer.stride());
    Input.check(
        centres.count > 0 && centres.count <= IvfSignsFamily.CELLS.max(), "number of cells");
    return new Partition(
        quantizer, new CodeTable(quantizer::tile, centres), in.readFloats(centres.count));
  }

  void write(Output out) {
    quantizer.write(out);
    centres.codes().write(out);
    out.writeFloats(squaredGaps);
  }
}
