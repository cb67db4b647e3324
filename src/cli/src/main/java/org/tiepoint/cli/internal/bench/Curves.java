package org.tiepoint.cli.internal.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tiepoint.cli.internal.SpeedPlot;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;

/** Speed against recall for each index and for OpenCV, over a range of search efforts. */
final class Curves {
  private Curves() {}

  static SpeedPlot plot(Pair pair, Race race, String threads) {
    Map<String, List<Job>> series = new LinkedHashMap<>();
    series.put("Tiepoint default", ours(pair, Stream.of("default")));
    series.put("exact", ours(pair, Stream.of("exact")));
    for (String index : pair.isBinary() ? List.of("ivf") : List.of("ivf", "ivf-pq")) {
      series.put(index, ours(pair, Stream.of(1, 2, 4, 12).map(n -> index + "(probes=" + n + ")")));
    }
    for (String index :
        List.of("kd-forest", "ps-forest", "kmeans-tree", "hc-forest", "lsh", "hnsw")) {
      if (!pair.isBinary() || !List.of("kd-forest", "ps-forest").contains(index)) {
        IndexSpec spec = IndexSpec.parse(index);
        series.put(
            index,
            ours(
                pair,
                Stream.of(0.1, 0.3, 1.0, 3.0)
                    .map(scale -> Internals.scaleEffort(spec, scale).toString())));
      }
    }
    series.put(
        "OpenCV " + Comparison.flannName(pair),
        (pair.isBinary() ? Stream.of(2, 4, 6, 12) : Stream.of(8, 32, 128, 256))
            .map(effort -> Job.ratioLoop(Matchers.flann(pair, effort), pair))
            .toList());
    series.put("OpenCV BF", List.of(Job.ratioLoop(Matchers.bruteForce(pair), pair)));

    SpeedPlot plot =
        new SpeedPlot(
            pair + ", " + threads + ", index build included",
            "Recall of exact search's ratio-test matches",
            "Image pairs per second");
    try (Progress progress = Progress.of("Plotting", series.size())) {
      series.forEach(
          (name, jobs) -> {
            plot.add(
                name,
                race.run(pair, jobs).stream()
                    .map(run -> new SpeedPlot.Point(run.quality().recall(), 1000 / run.millis()))
                    .toList());
            progress.step();
          });
    }
    return plot;
  }

  private static List<Job> ours(Pair pair, Stream<String> specs) {
    return specs.map(spec -> Job.ratioMatch(Matchers.tiepoint(spec), pair)).toList();
  }
}
