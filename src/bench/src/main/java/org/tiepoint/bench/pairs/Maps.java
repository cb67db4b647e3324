package org.tiepoint.bench.pairs;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.opencv.core.DMatch;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.tiepoint.cli.internal.bench.Matchers;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.bench.Race;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.opencv.TiepointMatcher;

/** What a trained matcher costs as it grows: heap, time, and adding a keyframe at a time. */
public final class Maps {
  private static final int ROUNDS = 100;
  private static final int REPEATS = 7;

  private Maps() {}

  public static void main(String[] args) throws InterruptedException {
    for (Detector detector : List.of(Detector.SIFT, Detector.ORB)) {
      Mat query = Pair.subsample(Scenes.sceaux(detector).query, 8000);
      Mat map = Scenes.pooled(detector, 200_000);
      // Off the clock, until the compilers are done.
      for (int i = 0; i < 30; i++) {
        trained("default", map).ratioMatch(query, new MatOfDMatch(), Pair.RATIO);
      }
      for (int rows : new int[] {20_000, map.rows()}) {
        size(new Pair(detector.name(), query, Pair.subsample(map, rows)));
      }
      for (String spec : List.of("default", "kd-forest")) {
        for (int rows : new int[] {10_000, 100_000}) {
          grow(spec, new Pair(detector.name(), query, Pair.subsample(map, rows)));
        }
      }
    }
  }

  private static void size(Pair pair) throws InterruptedException {
    double build = millis(() -> trained("default", pair.train));
    long before = usedHeap();
    TiepointMatcher matcher = trained("default", pair.train);
    double held = (double) (usedHeap() - before);
    System.out.printf(
        Locale.ROOT,
        "%s: build %.0f ms, match %.0f ms at %s, heap %.1f MB, %.2f times the matrix%n",
        pair,
        build,
        millis(() -> quality(matcher, pair, pair.train.rows())),
        quality(matcher, pair, pair.train.rows()),
        held / 1e6,
        held / (double) (pair.train.total() * pair.train.elemSize()));
  }

  /** Each round adds a hundredth of the map, trains, and matches a few rows. */
  private static void grow(String spec, Pair pair) {
    int step = pair.train.rows() / ROUNDS;
    Mat few = Pair.subsample(pair.query, 10);
    Supplier<TiepointMatcher> grown =
        () -> {
          TiepointMatcher matcher = Matchers.tiepoint(spec);
          for (int round = 0; round < ROUNDS; round++) {
            matcher.add(List.of(pair.train.rowRange(round * step, (round + 1) * step)));
            matcher.train();
            matcher.ratioMatch(few, new MatOfDMatch(), Pair.RATIO);
          }
          return matcher;
        };
    System.out.printf(
        Locale.ROOT,
        "%s, %s: 100 rounds cost %.1f full builds; grown %s, fresh %s%n",
        spec,
        pair,
        millis(grown) / millis(() -> trained(spec, pair.train)),
        quality(grown.get(), pair, step),
        quality(trained(spec, pair.train), pair, pair.train.rows()));
  }

  private static TiepointMatcher trained(String spec, Mat rows) {
    TiepointMatcher matcher = Matchers.tiepoint(spec);
    matcher.add(List.of(rows));
    matcher.train();
    return matcher;
  }

  private static Pair.Quality quality(TiepointMatcher matcher, Pair pair, int rowsPerImage) {
    MatOfDMatch good = new MatOfDMatch();
    matcher.ratioMatch(pair.query, good, Pair.RATIO);
    List<DMatch> matches = good.toList();
    matches.forEach(match -> match.trainIdx += match.imgIdx * rowsPerImage);
    return pair.quality(matches);
  }

  private static double millis(Supplier<?> work) {
    List<Long> times = new ArrayList<>();
    for (int i = 0; i < REPEATS; i++) {
      long start = System.nanoTime();
      var unused = work.get();
      times.add(System.nanoTime() - start);
    }
    return (double) Race.median(times) / 1e6;
  }

  /** Matrices have finalizers, so their garbage goes only in a later collection. */
  private static long usedHeap() throws InterruptedException {
    for (int i = 0; i < 4; i++) {
      System.gc();
      Thread.sleep(200);
    }
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
