package org.tiepoint.bench.million;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.tiepoint.bench.million.Curve.Point;

/**
 * Times curves again with all their points taking turns, so that a host's drift hits each alike.
 */
final class Turns {
  private static final int ROUNDS = 15;

  /** A curve, and how to search at one of its efforts. */
  record Entry(Curve curve, DoubleFunction<Answer> search) {}

  private Turns() {}

  /** Each point gets its speed over all rounds. */
  static List<Curve> retime(List<Entry> entries) {
    List<double[]> seconds = new ArrayList<>();
    entries.forEach(entry -> seconds.add(new double[entry.curve.points().size()]));
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < entries.size(); i++) {
        addSecondsPerQuery(entries.get(i), seconds.get(i));
      }
    }
    List<Curve> curves = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      curves.add(withSeconds(entries.get(i).curve, seconds.get(i)));
    }
    return curves;
  }

  private static void addSecondsPerQuery(Entry entry, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += 1 / entry.search.apply(entry.curve.points().get(i).effort()).queriesPerSecond();
    }
  }

  private static Curve withSeconds(Curve curve, double[] sums) {
    List<Point> points = new ArrayList<>();
    for (Point point : curve.points()) {
      points.add(new Point(point.effort(), point.recall(), ROUNDS / sums[points.size()]));
    }
    return new Curve(
        curve.name(), curve.setting(), curve.buildSeconds(), curve.indexBytes(), points);
  }
}
