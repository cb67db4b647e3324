package org.tiepoint.index.internal.ivf;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.quantize.Projection;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * How the differences between rows are spread over the principal axes. It is measured on pairs
 * drawn at random, not on neighbours: those may be copies, which say nothing about the queries to
 * come.
 *
 * <p>The constants about real features are measured on the scenes of {@code pairs.Accuracy}. Those
 * about noise keep the promised recall on the Gaussian rows of {@code DefaultQualityTest}.
 *
 * @param projected the share of a squared distance that the projection keeps
 * @param residual the mean squared distance outside the centroids' axes, in the units of the points
 * @param dimensions how many of those axes count: one where a single axis dominates
 * @param unevenness how much the part outside the projection varies between pairs, over what it
 *     would in white noise
 */
record Spectrum(float projected, float residual, float dimensions, float unevenness) {
  private static final int PAIRS = 128;
  private static final int FEWEST_PAIRS = 8;

  /** Closer points say more about rounding than about their rows. */
  private static final float LEAST_SQUARE = 200;

  /** Of two rows that are further apart, one lies outside the ball and has been moved. */
  private static final float MOST_SQUARE = 4 * Points.RADIUS * Points.RADIUS;

  /** Rows that are hard to cluster have a small share, but their neighbours lie in more cells. */
  private static final float LEAST_REACH = 0.59f, LEAST_BIT_REACH = 0.49f;

  /** A neighbour in noise may differ most along the leading axes, as any two rows do. */
  private static final float MORE_REACH_IN_NOISE = 0.11f;

  /**
   * A small set has few matches, so a few misses break the promise. Its cells are quick to scan.
   */
  private static final float MARGIN_OF_SMALL_SETS = 0.1f, FEW_CELLS = 40, MANY_CELLS = 110;

  /** Where a neighbour differs by noise, every direction takes the same share of its distance. */
  private static final float ERRORS_OF_NOISE = 2.3f;

  /**
   * Real features have so many dimensions or more. With fewer, more of a distance goes in any one.
   */
  private static final float USUAL_DIMENSIONS = 11;

  /**
   * The share of the centroids' axes that count is at most the first in real features, and at least
   * the second in noise.
   */
  private static final float STEEP_SHARE = 0.66f, FLAT_SHARE = 0.85f;

  /** Bits are placed by fewer axes, and the first few of real ones differ little. */
  private static final float STEEP_BIT_SHARE = 0.86f, FLAT_BIT_SHARE = 0.95f;

  /** The unevenness is at least the first in real features, and at most the second in noise. */
  private static final float UNEVEN = 1.65f, EVEN = 1.4f;

  /** Both are fitted so that {@code pairs.Accuracy} holds on every scene. */
  private static final float REACH_PER_ROOT = 0.93f, LOSS_OF_NEIGHBOURS = 13;

  /** Where too few pairs tell anything. It leaves nothing to chance. */
  private static final Spectrum UNKNOWN = new Spectrum(1, 0, 1, 1);

  static Spectrum of(
      MetricSpace space, Partition partition, Placement placed, SplittableRandom random) {
    DistanceComputer computer = new DistanceComputer(space, space);
    float[] byAxis = new float[partition.projection().components()];
    float total = 0, outsideSquares = 0;
    int pairs = 0;
    for (int i = 0; i < PAIRS; i++) {
      int a = random.nextInt(placed.rows().length), b = random.nextInt(placed.rows().length);
      float square =
          computer.between(placed.rows()[a], placed.rows()[b])
              * partition.projection().squarePerRaw();
      if (square >= LEAST_SQUARE && square <= MOST_SQUARE) {
        float outside = square - addSquares(placed.points(), a, b, byAxis);
        outsideSquares += outside * outside;
        total += square;
        pairs++;
      }
    }
    if (pairs < FEWEST_PAIRS) {
      return UNKNOWN;
    }
    float all = 0, leading = 0, squares = Float.MIN_NORMAL;
    for (int axis = 0; axis < byAxis.length; axis++) {
      all += byAxis[axis];
      if (axis < partition.centroids().axes()) {
        leading += byAxis[axis];
        squares += byAxis[axis] * byAxis[axis];
      }
    }
    float outside = Math.max(1, total - all);
    float variance = Math.max(0, outsideSquares * (float) pairs / (outside * outside) - 1);
    int otherAxes = Math.max(0, partition.projection().dimensions() - byAxis.length);
    return new Spectrum(
        Math.min(1, all / total),
        Math.max(0, total - leading) / (float) pairs,
        Math.max(1, leading * leading / squares),
        (float) Math.sqrt(variance * (float) otherAxes / 2));
  }

  /** Returns their sum. */
  private static float addSquares(Points points, int a, int b, float[] byAxis) {
    int sum = 0;
    for (int axis = 0; axis < byAxis.length; axis++) {
      int gap = points.coordinate(a, axis) - points.coordinate(b, axis);
      byAxis[axis] += (float) (gap * gap);
      sum += gap * gap;
    }
    return (float) sum;
  }

  /**
   * The reach that suits these rows. Two rows of adjacent cells differ by about a spacing along the
   * centroids' axes, and by the residual outside them. A neighbour's distance divides alike.
   */
  float reach(Partition partition, boolean bits) {
    float spacing = partition.centroids().meanSpacing() + 1;
    double share = spacing / (spacing + residual) * Math.max(1, USUAL_DIMENSIONS / dimensions);
    double width = partition.projection().dimensions();
    double flatness =
        bits ? flatness(partition, STEEP_BIT_SHARE, FLAT_BIT_SHARE) : noisiness(partition);
    width -= flatness * Math.max(0, width - partition.projection().components() / projected);
    double forNoise = 2 * ERRORS_OF_NOISE / Math.sqrt(width);
    double fitted =
        bits ? leastBitReach(partition.cells()) : LEAST_REACH + MORE_REACH_IN_NOISE * evenness();
    double least = Math.max(forNoise, fitted);
    double margin =
        bits ? 0 : MARGIN_OF_SMALL_SETS * between(MANY_CELLS, FEW_CELLS, (float) partition.cells());
    return (float)
        Math.min(
            Partition.SURE_REACH,
            (1 + margin) * Math.max(least, REACH_PER_ROOT * Math.sqrt(share)));
  }

  /** A few large cells, as a vector bit count has them, put fewer borders between neighbours. */
  private static float leastBitReach(int cells) {
    return KernelSet.CHOSEN.countsBitsFast()
        ? Math.min(LEAST_BIT_REACH, 0.41f + (float) cells / 550)
        : LEAST_BIT_REACH;
  }

  /**
   * Returns the share of a neighbour's squared distance that any query must allow for along the
   * axes. In real features that is less than the share of any two rows. It is never less than noise
   * would put there.
   */
  float shortlist(Partition partition) {
    Projection projection = partition.projection();
    double even = Math.min(1, (double) projection.components() / projection.dimensions());
    even += noisiness(partition) * Math.max(0, projected - even);
    double forNoise =
        even + ERRORS_OF_NOISE * Math.sqrt(2 * even * (1 - even) / (projection.dimensions() + 2));
    float lost = 1 - projected;
    float fitted = Math.max(1 - LOSS_OF_NEIGHBOURS * lost * lost, 0.35f + 0.4f * projected);
    return (float) Math.max(fitted, Math.min(1, forNoise));
  }

  /**
   * Returns how alike the axes count, from 0 to 1. At 1, a neighbour differs along them just as any
   * row does.
   */
  private double flatness(Partition partition, float steep, float flat) {
    return between(steep, flat, dimensions / (float) partition.centroids().axes());
  }

  /** Returns how much the part outside the projection is like white noise, from 0 to 1. */
  private double evenness() {
    return between(UNEVEN, EVEN, unevenness);
  }

  private double noisiness(Partition partition) {
    return Math.max(flatness(partition, STEEP_SHARE, FLAT_SHARE), evenness());
  }

  private static double between(float zero, float one, float value) {
    return Math.max(0, Math.min(1, (value - zero) / (one - zero)));
  }

  boolean isMeasured() {
    return dimensions > 1 || residual > 0;
  }

  static Spectrum read(Input in) {
    return new Spectrum(in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat());
  }

  void write(Output out) {
    out.writeFloat(projected);
    out.writeFloat(residual);
    out.writeFloat(dimensions);
    out.writeFloat(unevenness);
  }
}
