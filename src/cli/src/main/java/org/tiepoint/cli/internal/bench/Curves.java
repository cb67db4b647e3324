package org.tiepoint.cli.internal.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.plot.SpeedPlot;
import org.tiepoint.cli.internal.plot.SpeedPlot.Point;
import org.tiepoint.cli.internal.plot.SpeedPlot.Role;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;

/** Speed against recall: the default against OpenCV, and behind them each index by its effort. */
final class Curves {
  private Curves() {}

  static SpeedPlot plot(Pair pair, Race race, String threads) {
    Map<String, Stream<String>> indexes = indexes(pair);
    try (Progress progress = Progress.of("Plotting", 1 + indexes.size())) {
      SpeedPlot plot = againstOpenCv(pair, race, threads);
      progress.step();
      indexes.forEach(
          (name, specs) -> {
            List<Job> jobs = specs.map(spec -> ours(pair, spec)).toList();
            plot.add(name, Role.OTHER, measure(pair, race, jobs));
            progress.step();
          });
      return plot;
    }
  }

  /** These share one race, as the title states the ratio of their speeds. */
  private static SpeedPlot againstOpenCv(Pair pair, Race race, String threads) {
    List<Job> jobs = new ArrayList<>();
    jobs.add(ours(pair, "default"));
    jobs.add(Job.ratioLoop(Matchers.bruteForce(pair), pair));
    jobs.add(Job.ratioLoop(Matchers.flann(pair), pair));
    for (int effort : pair.isBinary() ? List.of(2, 4, 12) : List.of(8, 128, 256)) {
      jobs.add(Job.ratioLoop(Matchers.flann(pair, effort), pair));
    }
    List<Point> points = measure(pair, race, jobs);
    Point ours = points.get(0);
    Point usual = points.get(2);
    String flann = RaceTable.flannName(pair);
    return new SpeedPlot(
            String.format(
                Locale.ROOT,
                "%.1f× the speed of OpenCV's %s, at a recall of %.3f against %.3f",
                ours.speed() / usual.speed(),
                flann,
                ours.recall(),
                usual.recall()),
            pair
                + ", "
                + threads
                + ", warm, index build included. Orange: OpenCV. Grey: Tiepoint's other indexes",
            "Recall of exact search's ratio-test matches",
            "Image pairs per second")
        .add("Tiepoint's default", Role.LEAD, List.of(ours))
        .add(flann + (pair.isBinary() ? ", 6 tables" : "'s default"), Role.PEER, List.of(usual))
        .add(flann, Role.PEER, points.subList(2, points.size()))
        .add("BFMatcher", Role.PEER, List.of(points.get(1)));
  }

  /** The specs of each index that suits the pair, by rising effort. */
  private static Map<String, Stream<String>> indexes(Pair pair) {
    Map<String, Stream<String>> specs = new LinkedHashMap<>();
    specs.put("exact", Stream.of("exact"));
    for (String index : pair.isBinary() ? List.of("ivf") : List.of("ivf", "ivf-pq")) {
      specs.put(index, Stream.of(1, 2, 4, 12).map(n -> index + "(probes=" + n + ")"));
    }
    for (String index :
        List.of("kd-forest", "ps-forest", "kmeans-tree", "hc-forest", "lsh", "hnsw")) {
      if (!pair.isBinary() || !List.of("kd-forest", "ps-forest").contains(index)) {
        IndexSpec spec = IndexSpec.parse(index);
        specs.put(
            index,
            Stream.of(0.1, 0.3, 1.0, 3.0)
                .map(scale -> Internals.scaleEffort(spec, scale).toString()));
      }
    }
    return specs;
  }

  private static List<Point> measure(Pair pair, Race race, List<Job> jobs) {
    return race.run(pair, jobs).stream()
        .map(run -> new Point(run.quality().recall(), 1000 / run.millis()))
        .toList();
  }

  private static Job ours(Pair pair, String spec) {
    return Job.ratioMatch(Matchers.tiepoint(spec), pair);
  }
}
