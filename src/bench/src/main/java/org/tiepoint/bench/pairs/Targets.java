package org.tiepoint.bench.pairs;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.opencv.Mats;

/** Whether {@code auto} meets its target on another image, and how long it takes. */
public final class Targets {
  private Targets() {}

  /** Arguments are row counts; without any, 2,000, 10,000 and 100,000. */
  public static void main(String[] args) {
    System.out.println("| Rows | Target | On another image | Seconds | Choice |");
    for (String rows : args.length > 0 ? args : new String[] {"2000", "10000", "100000"}) {
      for (Detector detector : List.of(Detector.SIFT, Detector.ORB)) {
        int count = Integer.parseInt(rows);
        Pair pair = Scenes.sceaux(detector);
        Mat train =
            count <= pair.train.rows()
                ? Pair.subsample(pair.train, count)
                : Scenes.pooled(detector, count);
        for (double target : new double[] {0.6, 0.9, 0.99}) {
          tune(
              detector,
              Mats.descriptors(Pair.subsample(pair.query, 5000)),
              Mats.descriptors(train),
              target);
        }
      }
    }
  }

  private static void tune(Detector detector, Descriptors query, Descriptors train, double target) {
    Matcher matcher = Matcher.create("auto(precision=" + target + ")");
    matcher.add(train);
    long start = System.nanoTime();
    matcher.train();
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    Neighbors truth = Matcher.create("exact").knn(query, train, 1, null);
    Neighbors found = matcher.knn(query, 1, null);
    long hits =
        IntStream.range(0, query.rows())
            .filter(q -> found.distance(q, 0) <= truth.distance(q, 0))
            .count();
    System.out.printf(
        Locale.ROOT,
        "| %,d %s | %.2f | %.3f | %.1f | %s |%n",
        train.rows(),
        detector.name(),
        target,
        (double) hits / query.rows(),
        seconds,
        matcher.tuning().orElseThrow().spec());
  }
}
