package org.tiepoint.index.internal.tree.ps;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.internal.tree.split.Axes;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;

/**
 * Directions made of one codebook entry for each half of the row. A projected point holds the first
 * codebook's coordinates, the second's, the second's negated, and a zero.
 */
final class ProductAxes implements Axes {
  private static final int SHORTLIST = 10;

  private final int entries;
  private final int firstLength;
  private final int secondLength;
  private final float[] first;
  private final float[] second;

  /**
   * A single tree takes the best direction; a forest draws among a few, so that its trees differ.
   */
  private final int candidates;

  private ProductAxes(int dimensions, int entries, float[] first, float[] second, int candidates) {
    this.entries = entries;
    this.firstLength = dimensions / 2;
    this.secondLength = dimensions - firstLength;
    this.first = first;
    this.second = second;
    this.candidates = candidates;
  }

  static Axes fit(MetricSpace space, int depth, int trees, SplittableRandom random) {
    int dimensions = space.dimensions();
    int entries = (1 << depth) - 1;
    int half = dimensions / 2;
    float[] sample =
        space.coordinates(
            Ids.sample(space.usable(), Math.min(64 << depth, (1 << 22) / dimensions), random));
    return new ProductAxes(
        dimensions,
        entries,
        PcaTree.directions(sample, dimensions, 0, half, entries, random),
        PcaTree.directions(sample, dimensions, half, dimensions - half, entries, random),
        trees == 1 ? 1 : 10);
  }

  static Axes read(Input in, MetricSpace space, int depth) {
    int dimensions = space.dimensions();
    int entries = (1 << depth) - 1;
    return new ProductAxes(
        dimensions,
        entries,
        in.readFloats(entries * (dimensions / 2)),
        in.readFloats(entries * (dimensions - dimensions / 2)),
        1);
  }

  @Override
  public void write(Output out) {
    out.writeFloats(first);
    out.writeFloats(second);
  }

  @Override
  public int size() {
    return 3 * entries + 1;
  }

  @Override
  public boolean isAligned() {
    return false;
  }

  @Override
  public void project(MetricSpace space, int row, float[] scratch, float[] into, int at) {
    space.coordinates(row, scratch, 0);
    for (int entry = 0; entry < entries; entry++) {
      into[at + entry] = onFirst(scratch, entry);
      into[at + entries + entry] = onSecond(scratch, entry);
      into[at + 2 * entries + entry] = -into[at + entries + entry];
    }
  }

  @Override
  public float along(MetricSpace space, int row, float[] scratch, Direction direction) {
    space.coordinates(row, scratch, 0);
    float secondPart = onSecond(scratch, direction.second() % entries);
    return onFirst(scratch, direction.first())
        + (direction.second() < 2 * entries ? secondPart : -secondPart);
  }

  private float onFirst(float[] point, int entry) {
    return KernelSet.CHOSEN.dot(point, 0, first, entry * firstLength, firstLength);
  }

  private float onSecond(float[] point, int entry) {
    return KernelSet.CHOSEN.dot(point, firstLength, second, entry * secondLength, secondLength);
  }

  /** Ranks pairs by the variance of their sum or difference, {@code var1 + var2 + 2 |cov|}. */
  @Override
  public Direction choose(float[] table, int[] starts, SplittableRandom random) {
    float[] variances = Axes.variances(table, starts, 2 * entries);
    int[] firsts = Axes.largest(variances, 0, entries, SHORTLIST);
    int[] seconds = Axes.largest(variances, entries, 2 * entries, SHORTLIST);
    float[] firstColumns = centredColumns(table, starts, firsts);
    float[] secondColumns = centredColumns(table, starts, seconds);
    float[] covariances = new float[firsts.length * seconds.length];
    float[] spreads = new float[covariances.length];
    for (int pair = 0; pair < spreads.length; pair++) {
      int a = pair / seconds.length;
      int b = pair % seconds.length;
      covariances[pair] =
          KernelSet.CHOSEN.dot(
              firstColumns, a * starts.length, secondColumns, b * starts.length, starts.length);
      spreads[pair] =
          variances[firsts[a]] + variances[seconds[b]] + 2 * Math.abs(covariances[pair]);
    }
    int[] best = Axes.largest(spreads, 0, spreads.length, candidates);
    int pair = best[random.nextInt(best.length)];
    return new Direction(
        firsts[pair / seconds.length],
        seconds[pair % seconds.length] + (covariances[pair] < 0 ? entries : 0));
  }

  private static float[] centredColumns(float[] table, int[] starts, int[] coordinates) {
    float[] columns = new float[coordinates.length * starts.length];
    for (int c = 0; c < coordinates.length; c++) {
      float sum = 0;
      for (int start : starts) {
        sum += table[start + coordinates[c]];
      }
      for (int i = 0; i < starts.length; i++) {
        columns[c * starts.length + i] =
            table[starts[i] + coordinates[c]] - sum / (float) starts.length;
      }
    }
    return columns;
  }
}
