package org.tiepoint.bench.million;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.tiepoint.bench.million.Curve.Point;

/** Raises an index's effort step by step, then closes in on the least that meets the target. */
final class Sweep {
  /** An effort setting: where to start, how to grow, and the steps in which it can be set. */
  record Knob(String name, double start, double growth, int stepsPerUnit) {
    static final Knob CHECKS = new Knob("checks", 16, 2, 1);
    static final Knob EF = new Knob("ef", 4, 2, 1);
    static final Knob PROBES = new Knob("probes", 1, 2, 1);
    static final Knob REACH = new Knob("reach", 0.04, 1.4, 1000);
    static final Knob MARGIN = new Knob("margin", 0.3, 1.2, 1000);

    static final List<Knob> ALL = List.of(CHECKS, EF, PROBES, REACH, MARGIN);

    double roundUp(double effort) {
      return Math.ceil(effort * stepsPerUnit) / stepsPerUnit;
    }
  }

  private static final int MOST_STEPS = 14;
  private static final int MOST_REFINEMENTS = 3;
  private static final double CLOSE = 0.004;
  private static final double HIGHEST_RECALL = 0.99;

  /** A slow index goes no further once a search takes this long, before and after the target. */
  private static final double PATIENCE_SECONDS = 10;

  private static final double SPARE_SECONDS = 0.7;

  private final Dataset data;
  private final Contender contender;
  private final NavigableMap<Double, Point> points = new TreeMap<>();

  private Sweep(Dataset data, Contender contender) {
    this.data = data;
    this.contender = contender;
  }

  static Curve run(String name, Dataset data, Contender contender, Knob knob) {
    Sweep sweep = new Sweep(data, contender);
    sweep.climb(knob);
    sweep.refine(knob);
    Point best = sweep.curve(name, knob).best();
    if (sweep.seconds(best) < SPARE_SECONDS) {
      sweep.measure(best.effort(), 1.5);
    }
    Curve curve = sweep.curve(name, knob);
    System.err.printf(
        "%s, %s: built in %.1f s, %.0f queries/s%n",
        data, name, curve.buildSeconds(), curve.speedAtTarget());
    return curve;
  }

  private void climb(Knob knob) {
    // The first point is repeated for longer, to warm the JIT.
    Point point = measure(knob.start, 1);
    for (int step = 0; step < MOST_STEPS && point.recall() < HIGHEST_RECALL; step++) {
      if (seconds(point) > (point.recall() < Curve.TARGET ? PATIENCE_SECONDS : SPARE_SECONDS)) {
        return;
      }
      point = measure(knob.roundUp(point.effort() * knob.growth), 0.15);
    }
  }

  private void refine(Knob knob) {
    double spent = 0;
    for (int step = 0; step < MOST_REFINEMENTS && spent < 2 * SPARE_SECONDS; step++) {
      Point high =
          points.values().stream().filter(p -> p.recall() >= Curve.TARGET).findFirst().orElse(null);
      var below = high == null ? null : points.lowerEntry(high.effort());
      if (high == null || below == null || high.recall() < Curve.TARGET + CLOSE) {
        return;
      }
      Point low = below.getValue();
      double share = Curve.share(low, high, Curve.TARGET + CLOSE / 2);
      double effort = knob.roundUp(low.effort() * Math.pow(high.effort() / low.effort(), share));
      if (points.containsKey(effort)) {
        return;
      }
      spent += seconds(measure(effort, 0.15));
    }
  }

  private Point measure(double effort, double seconds) {
    Answer answer = Answer.fastest(seconds, () -> contender.search(effort));
    Point point = new Point(effort, data.recall(answer.nearest()), answer.queriesPerSecond());
    points.merge(effort, point, (a, b) -> a.queriesPerSecond() > b.queriesPerSecond() ? a : b);
    return point;
  }

  private double seconds(Point point) {
    return data.queryCount() / point.queriesPerSecond();
  }

  private Curve curve(String name, Knob knob) {
    return new Curve(
        name,
        knob.name,
        contender.buildSeconds(),
        contender.indexBytes(),
        List.copyOf(points.values()));
  }
}
