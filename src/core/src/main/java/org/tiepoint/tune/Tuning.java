package org.tiepoint.tune;

import java.util.List;
import org.tiepoint.index.IndexSpec;

/**
 * What {@code auto} chose and measured. The choice rests on timings and may differ between runs,
 * but its spec rebuilds the same index.
 *
 * @param spec the chosen index, with its search effort
 * @param precision the share of trial queries that met the target's measure
 * @param speedup over exact search, on one thread
 * @param buildSeconds the time to build the chosen index
 * @param memoryBytes held by the index beyond the descriptors
 * @param frontier the settings that no other beat in both precision and speed, by rising precision
 */
public record Tuning(
    IndexSpec spec,
    double precision,
    double speedup,
    double buildSeconds,
    long memoryBytes,
    List<Point> frontier) {
  /** One measured setting. */
  public record Point(IndexSpec spec, double precision, double speedup) {}

  /** Copies the list. */
  public Tuning {
    frontier = List.copyOf(frontier);
  }
}
