package org.tiepoint.bench.million;

import java.util.Comparator;
import java.util.List;

/**
 * What one index measured at several efforts.
 *
 * @param setting what its effort is called, such as checks
 * @param points by rising effort
 */
record Curve(
    String name, String setting, double buildSeconds, long indexBytes, List<Point> points) {
  /** The recall at which contenders are compared. */
  static final double TARGET = 0.95;

  /** Meeting the target comes first, and speed after it. */
  static final Comparator<Point> MERIT =
      Comparator.comparingDouble((Point point) -> Math.min(TARGET, point.recall))
          .thenComparingDouble(Point::queriesPerSecond);

  record Point(double effort, double recall, double queriesPerSecond) {}

  /** The fastest point that meets the target, or else the one that came closest. */
  Point best() {
    return points.stream().max(MERIT).orElseThrow();
  }

  /** Queries per second at this recall, between two measured points; NaN if none are around it. */
  double speedAt(double recall) {
    for (int i = 1; i < points.size(); i++) {
      Point low = points.get(i - 1);
      Point high = points.get(i);
      if (low.recall <= recall && recall <= high.recall && low.recall < high.recall) {
        double share = share(low, high, recall);
        return low.queriesPerSecond * Math.pow(high.queriesPerSecond / low.queriesPerSecond, share);
      }
    }
    return Double.NaN;
  }

  /** The speed to compare: at the target recall itself, or else that of the best point. */
  double speedAtTarget() {
    double between = speedAt(TARGET);
    return Double.isNaN(between) ? best().queriesPerSecond : between;
  }

  /** How far this recall lies from low to high. Misses fall about as a power of the effort. */
  static double share(Point low, Point high, double recall) {
    return (logMisses(recall) - logMisses(low.recall))
        / (logMisses(high.recall) - logMisses(low.recall));
  }

  private static double logMisses(double recall) {
    return Math.log(Math.max(1e-4, 1 - recall));
  }
}
