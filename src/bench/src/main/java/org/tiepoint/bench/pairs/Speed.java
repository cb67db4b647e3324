package org.tiepoint.bench.pairs;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.tiepoint.cli.internal.bench.Job;
import org.tiepoint.cli.internal.bench.Matchers;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.bench.Race;
import org.tiepoint.cli.internal.bench.RaceTable;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.opencv.TiepointMatcher;

/** The tables of speed against OpenCV. Arguments pick parts; without any, all run. */
public final class Speed {
  private static final Race RACE = new Race(2, 5);

  private Speed() {}

  public static void main(String[] args) {
    Pair sift = Scenes.sceaux(Detector.SIFT);
    Pair orb = Scenes.sceaux(Detector.ORB);
    RaceTable table = new RaceTable(RACE, System.out::println);
    System.out.println("JDK " + Runtime.version().feature() + ", " + KernelSet.describe());
    System.out.println(RaceTable.Row.HEADER);
    for (String part :
        args.length > 0 ? args : new String[] {"default", "small", "named", "threads"}) {
      switch (part) {
        case "default" -> table.defaults(sift, orb);
        case "small" -> {
          for (int rows : new int[] {2000, 500}) {
            table.bruteForce(orb.subsample(rows));
          }
        }
        case "named" -> {
          table.knnMatch("exact", sift.subsample(8000));
          table.knnMatch("exact", orb.subsample(10_000));
          table.knnMatch("kd-forest(trees=6,leaf=16,checks=192)", sift.subsample(20_000));
          table.knnMatch(
              "hc-forest(trees=8,branching=16,leaf=128,checks=800)", orb.subsample(10_000));
        }
        case "threads" -> threads(sift.subsample(8000));
        default ->
            throw new IllegalArgumentException(
                "the parts are default, small, named and threads, not " + part);
      }
    }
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
