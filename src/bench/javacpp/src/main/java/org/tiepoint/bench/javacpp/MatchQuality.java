package org.tiepoint.bench.javacpp;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bytedeco.opencv.opencv_core.DMatch;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.tiepoint.data.Metric;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.javacpp.TiepointMatcher;

/** Recall and precision of the default index on two images, for eight kinds of descriptor. */
public final class MatchQuality {
  private static final int ROWS = 8000;
  private static final float RATIO = 0.8f;
  private static final List<Extractor> DETECTORS =
      List.of(
          new Extractor("beblid", Metric.HAMMING),
          new Extractor("brief", Metric.HAMMING),
          new Extractor("byte-sift", Metric.L2),
          new Extractor("daisy", Metric.L2),
          new Extractor("freak", Metric.HAMMING),
          new Extractor("orb-wta3", Metric.HAMMING2),
          new Extractor("surf", Metric.L2),
          new Extractor("surf-128", Metric.L2));

  private record Pair(int query, int train) {}

  private MatchQuality() {}

  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("Arguments: IMAGE IMAGE");
      System.exit(2);
    }
    System.out.println("Descriptor rows matches | ratioMatch, knnMatch: recall precision | index");
    for (Extractor detector : DETECTORS) {
      measure(detector, detector.describe(args[0], ROWS), detector.describe(args[1], ROWS));
    }
  }

  private static void measure(Extractor detector, Mat query, Mat train) {
    Set<Pair> truth = byRatioMatch(matcher("exact", detector), query, train);
    TiepointMatcher planned = matcher("default", detector);
    System.out.printf(
        "%-9s %d x %d %5d |", detector.name(), query.rows(), train.rows(), truth.size());
    for (Set<Pair> found :
        List.of(byRatioMatch(planned, query, train), byKnnMatch(planned, query, train))) {
      double right = (double) found.stream().filter(truth::contains).count();
      System.out.printf(" %.3f %.3f |", right / truth.size(), right / found.size());
    }
    System.out.println(" " + planned.explain(query, train).lines().findFirst().orElseThrow());
  }

  private static TiepointMatcher matcher(String spec, Extractor detector) {
    return TiepointMatcher.withIndex(IndexSpec.parse(spec).with(detector.metric()));
  }

  private static Set<Pair> byRatioMatch(TiepointMatcher matcher, Mat query, Mat train) {
    try (DMatchVector good = new DMatchVector()) {
      matcher.ratioMatch(query, train, good, RATIO);
      return pairs(Stream.of(good.get()));
    }
  }

  private static Set<Pair> byKnnMatch(TiepointMatcher matcher, Mat query, Mat train) {
    try (DMatchVectorVector nearest = new DMatchVectorVector()) {
      matcher.knnMatch(query, train, nearest, 2);
      return pairs(
          Stream.of(nearest.get())
              .filter(two -> two.get(0).distance() < RATIO * two.get(1).distance())
              .map(two -> two.get(0)));
    }
  }

  private static Set<Pair> pairs(Stream<DMatch> matches) {
    return matches.map(m -> new Pair(m.queryIdx(), m.trainIdx())).collect(Collectors.toSet());
  }
}
