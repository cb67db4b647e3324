package org.tiepoint.bench.pairs;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.opencv.Mats;
import org.tiepoint.tune.Tuning;

/** How near {@code auto} lands to its target on other images, and how long it takes. */
public final class Targets {
  private static final int QUERIES = 5000;

  private Targets() {}

  /** Arguments are row counts; without any, 2,000, 10,000 and 100,000. */
  public static void main(String[] args) {
    System.out.println(
        "| Rows | Target | Sample queries | In the trial | Another view | Another scene | Seconds"
            + " | Choice |");
    for (String rows : args.length > 0 ? args : new String[] {"2000", "10000", "100000"}) {
      for (Detector detector : List.of(Detector.SIFT, Detector.ORB)) {
        int count = Integer.parseInt(rows);
        Pair pair = Scenes.sceaux(detector);
        Mat train =
            count <= pair.train.rows()
                ? Pair.subsample(pair.train, count)
                : Scenes.pooled(detector, count);
        Descriptors both = Mats.descriptors(Pair.subsample(pair.query, 2 * QUERIES));
        Mat fountain = Scenes.descriptors(detector, Scenes.images("fountain/images").get(0));
        Work work =
            new Work(
                detector,
                Mats.descriptors(train),
                everyOther(both, 0),
                Mats.descriptors(Pair.subsample(fountain, QUERIES)));
        for (double target : new double[] {0.6, 0.9, 0.99}) {
          work.tune(target, null);
          work.tune(target, everyOther(both, 1));
        }
      }
    }
  }

  private static Descriptors everyOther(Descriptors rows, int first) {
    return rows.select(IntStream.range(0, rows.rows() / 2).map(i -> 2 * i + first).toArray());
  }

  private record Work(Detector detector, Descriptors train, Descriptors view, Descriptors scene) {
    void tune(double target, @Nullable Descriptors samples) {
      Matcher matcher = Matcher.create("auto(precision=" + target + ")");
      matcher.add(train);
      long start = System.nanoTime();
      Tuning tuning = matcher.tune(samples, share -> {});
      double seconds = (double) (System.nanoTime() - start) / 1e9;
      System.out.printf(
          Locale.ROOT,
          "| %,d %s | %.2f | %s | %.3f | %.3f | %.3f | %.1f | %s |%n",
          train.rows(),
          detector.name(),
          target,
          samples == null ? "no" : "yes",
          tuning.precision(),
          precision(matcher, view),
          precision(matcher, scene),
          seconds,
          tuning.spec());
    }

    private double precision(Matcher matcher, Descriptors query) {
      Neighbors truth = Matcher.create("exact").knn(query, train, 1, null);
      Neighbors found = matcher.knn(query, 1, null);
      return IntStream.range(0, query.rows())
              .filter(q -> found.distance(q, 0) <= truth.distance(q, 0))
              .count()
          / (double) query.rows();
    }
  }
}
