package org.tiepoint.cli.internal.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Maps values to pixels. Its first tick lies at the pixel {@code from}, and its last at the other.
 */
record Axis(List<Double> ticks, DoubleUnaryOperator scale, int from, int to) {
  private static final List<Double> RECALLS =
      List.of(0.0, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 1.0);

  /** Keeps a recall of 1, which has no misses, on the axis. */
  private static final double FEWEST_MISSES = 0.005;

  /** Logarithmic in the misses, as the differences that matter lie near 1. */
  static Axis ofRecall(double least, int from, int to) {
    int first = RECALLS.indexOf(0.9);
    while (first > 0 && RECALLS.get(first) > least) {
      first--;
    }
    List<Double> ticks = RECALLS.subList(first, RECALLS.size());
    return new Axis(ticks, recall -> -Math.log(1 - recall + FEWEST_MISSES), from, to);
  }

  /** Logarithmic, with ticks at 1, 2 and 5 times each power of ten. */
  static Axis ofSpeed(double least, double most, int from, int to) {
    List<Double> ticks = new ArrayList<>();
    int step = 3 * (int) Math.floor(Math.log10(least));
    while (speedTick(step + 1) <= least) {
      step++;
    }
    do {
      ticks.add(speedTick(step));
    } while (speedTick(step++) <= most);
    return new Axis(ticks, Math::log, from, to);
  }

  private static double speedTick(int step) {
    return List.of(1, 2, 5).get(Math.floorMod(step, 3)) * Math.pow(10, Math.floorDiv(step, 3));
  }

  int pixel(double value) {
    double first = scale.applyAsDouble(ticks.get(0));
    double last = scale.applyAsDouble(ticks.get(ticks.size() - 1));
    return from
        + (int) Math.round((to - from) * (scale.applyAsDouble(value) - first) / (last - first));
  }
}
