package org.tiepoint.bench.pairs;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.opencv.features2d.DescriptorMatcher;
import org.tiepoint.cli.internal.bench.Job;
import org.tiepoint.cli.internal.bench.Matchers;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.bench.Race;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.opencv.TiepointMatcher;

/** The tables of speed against OpenCV. Arguments pick parts; without any, all run. */
public final class Speed {

  private static final Race RACE = new Race(1, 5);

  /** On fewer rows of bits, OpenCV's brute force is the matcher that people use. */
  private static final int FEWEST_FOR_LSH = 3000;

  private Speed() {}

  public static void main(String[] args) {
    Pair sift = Scenes.sceaux(Detector.SIFT);
    Pair orb = Scenes.sceaux(Detector.ORB);
    // Vector kernels take some seconds to take over.
    for (Pair pair : List.of(sift.subsample(4000), orb.subsample(4000))) {
      new Race(1.5, 1).run(pair, List.of(Job.knnMatch(Matchers.tiepoint("default"), pair)));
    }
    System.out.println(
        "| Call | Descriptors | Features an image | OpenCV's matcher | OpenCV ms | Tiepoint ms |"
            + " Times as fast | Recall | Precision | OpenCV's recall | OpenCV's precision |");
    System.out.println("|---|---|--:|---|--:|--:|--:|--:|--:|--:|--:|");
    for (String part : args.length > 0 ? args : new String[] {"sizes", "named", "threads"}) {
      switch (part) {
        case "sizes" -> {
          IntStream.of(500, 2000, 8000, 20_000).forEach(rows -> bothCalls(sift.subsample(rows)));
          IntStream.of(500, 2000, 10_000).forEach(rows -> bothCalls(orb.subsample(rows)));
          oneQueryACall(sift.subsample(20_000));
        }
        case "few" -> {
          List.of(sift.subsample(2000), sift.subsample(8000), orb).forEach(Speed::bothCalls);
          named("exact", sift.subsample(2000));
        }
        case "named" -> {
          named("exact", sift.subsample(8000));
          named("exact", orb);
          named("kd-forest(trees=6,leaf=16,checks=192)", sift.subsample(20_000));
          named("hc-forest(trees=8,branching=16,leaf=128,checks=800)", orb);
        }
        case "threads" -> threads(sift.subsample(8000));
        default ->
            throw new IllegalArgumentException(
                "the parts are sizes, few, named and threads, not " + part);
      }
    }
    System.out.println("JDK " + Runtime.version().feature() + ", " + KernelSet.describe());
  }

  private static void bothCalls(Pair pair) {
    boolean scans = pair.isBinary() && pair.train.rows() < FEWEST_FOR_LSH;
    TiepointMatcher ours = Matchers.tiepoint("default");
    List<Race.Result> results =
        RACE.run(
            pair,
            List.of(
                Job.knnMatch(peer(pair, scans), pair),
                Job.knnMatch(ours, pair),
                Job.ratioMatch(ours, pair)));
    print("`knnMatch`", pair, scans, results.get(0), results.get(1));
    print("`ratioMatch`", pair, scans, results.get(0), results.get(2));
  }

  private static void named(String spec, Pair pair) {
    boolean scans = spec.equals("exact");
    List<Race.Result> results =
        RACE.run(
            pair,
            List.of(
                Job.knnMatch(peer(pair, scans), pair),
                Job.knnMatch(Matchers.tiepoint(spec), pair)));
    print("`knnMatch` on `" + spec + "`", pair, scans, results.get(0), results.get(1));
  }

  private static void oneQueryACall(Pair pair) {
    List<Race.Result> results =
        RACE.run(
            pair,
            List.of(
                Job.oneQueryACall(peer(pair, false), pair),
                Job.oneQueryACall(Matchers.tiepoint("default"), pair)));
    print("A call for each query", pair, false, results.get(0), results.get(1));
  }

  private static DescriptorMatcher peer(Pair pair, boolean scans) {
    return scans ? Matchers.bruteForce(pair) : Matchers.flann(pair);
  }

  private static void print(
      String call, Pair pair, boolean scans, Race.Result theirs, Race.Result ours) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %,d | %s | %,.1f | %,.1f | %.1f | %.3f | %.3f | %.3f | %.3f |%n",
        call,
        pair.features,
        pair.train.rows(),
        scans ? "Brute force" : pair.isBinary() ? "FLANN's LSH" : "FLANN",
        theirs.millis(),
        ours.millis(),
        theirs.millis() / ours.millis(),
        ours.quality().recall(),
        ours.quality().precision(),
        theirs.quality().recall(),
        theirs.quality().precision());
  }

  private static void threads(Pair pair) {
    TiepointMatcher two = TiepointMatcher.create();
    two.setThreads(2);
    TiepointMatcher one = Matchers.tiepoint("default");
    report("knnMatch", pair, Job.knnMatch(one, pair), Job.knnMatch(two, pair));
    report("ratioMatch", pair, Job.ratioMatch(one, pair), Job.ratioMatch(two, pair));
  }

  private static void report(String call, Pair pair, Job onOne, Job onTwo) {
    List<Race.Result> results = RACE.run(pair, List.of(onOne, onTwo, twiceAtOnce(onOne)));
    double one = results.get(0).millis(), two = results.get(1).millis();
    System.out.printf(
        Locale.ROOT,
        "%s, %s: %.1f ms on one thread, %.1f ms on two, %.2fx; two pairs at once gain %.2fx%n",
        call,
        pair,
        one,
        two,
        one / two,
        2 * one / results.get(2).millis());
  }

  /** Shows what a second thread can gain at most. Two virtual cores may share one real core. */
  private static Job twiceAtOnce(Job job) {
    return () -> {
      var other = CompletableFuture.supplyAsync(job::run);
      job.run();
      return other.join();
    };
  }
}
