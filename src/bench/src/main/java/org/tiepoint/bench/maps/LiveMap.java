package org.tiepoint.bench.maps;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/** Frame times of a map that grows, is trained by another thread, or has run for days. */
public final class LiveMap {
  private static final MatchOptions RATIO = MatchOptions.ratio(0.8f);
  private static final long FRAME_NANOS = 1_000_000_000 / 30;
  private static final int RUNS = 3;

  private final Keyframes keyframes;

  private LiveMap(Keyframes keyframes) {
    this.keyframes = keyframes;
  }

  public static void main(String[] args) throws InterruptedException {
    if (args.length < 2) {
      throw new IllegalArgumentException(
          "arguments: IMAGE-FOLDER orb|sift [grow|grow30|train|remove|auto]...");
    }
    LiveMap bench =
        new LiveMap(
            new Keyframes(Path.of(args[0]), Detector.valueOf(args[1].toUpperCase(Locale.ROOT))));
    for (String workload : List.of(args).subList(2, args.length)) {
      switch (workload) {
        case "grow" -> bench.growBothWays(0);
        case "grow30" -> bench.growBothWays(FRAME_NANOS);
        case "train" -> bench.matchDuringTraining();
        case "remove" -> bench.slide();
        case "auto" -> bench.autoOnPairs();
        default -> throw new IllegalArgumentException("there is no workload " + workload);
      }
    }
  }

  /** The milliseconds and the matches of each frame. */
  private record Run(double[] millis, List<List<Match>> matches) {
    double worst() {
      return Arrays.stream(millis).max().orElseThrow();
    }
  }

  private void growBothWays(long pace) {
    List<List<Match>> truth = exactMatches();
    // Off the clock, until the compilers are done.
    grow(true, 0);
    for (boolean background : new boolean[] {false, true}) {
      for (int i = 0; i < RUNS; i++) {
        Run run = grow(background, pace);
        print(
            "%s, background training %s: median %.1f ms, worst %.1f, %.1f times; %s",
            pace == 0 ? "back to back" : "30 a second",
            background ? "on" : "off",
            median(run.millis),
            run.worst(),
            run.worst() / median(run.millis),
            quality(run.matches, truth));
      }
    }
  }

  /** Each frame adds a keyframe and matches. */
  private Run grow(boolean background, long pace) {
    Matcher map = Matcher.create();
    map.setBackgroundTraining(background);
    Run run = new Run(new double[Keyframes.COUNT], new ArrayList<>());
    for (int i = 0; i < Keyframes.COUNT; i++) {
      Features frame = keyframes.frameAfter(i);
      long start = System.nanoTime();
      map.add(keyframes.get(i));
      run.matches.add(map.match(frame, RATIO));
      run.millis[i] = millisSince(start);
      LockSupport.parkNanos(start + pace - System.nanoTime());
    }
    // Merges that are left over would disturb the next run.
    while (map.explain().contains("await training")) {
      map.match(keyframes.frameAfter(0), RATIO);
      LockSupport.parkNanos(FRAME_NANOS);
    }
    return run;
  }

  /** Of every tenth frame. */
  private List<List<Match>> exactMatches() {
    Matcher exact = Matcher.create("exact");
    List<List<Match>> matches = new ArrayList<>();
    for (int i = 0; i < Keyframes.COUNT; i++) {
      exact.add(keyframes.get(i));
      if (i % 10 == 9) {
        matches.add(exact.match(keyframes.frameAfter(i), RATIO));
      }
    }
    return matches;
  }

  private static String quality(List<List<Match>> frames, List<List<Match>> truth) {
    double right = 0;
    int found = 0;
    int wanted = 0;
    for (int i = 0; i < truth.size(); i++) {
      Set<Match> matches = new HashSet<>(frames.get(10 * i + 9));
      found += matches.size();
      wanted += truth.get(i).size();
      matches.retainAll(truth.get(i));
      right += matches.size();
    }
    return String.format(Locale.ROOT, "recall %.3f, precision %.3f", right / wanted, right / found);
  }

  /** One thread adds 70,000 rows to 130,000 and trains, while another matches ten rows. */
  private void matchDuringTraining() throws InterruptedException {
    Features frame =
        keyframes.frameAfter(Keyframes.COUNT - 1).select(IntStream.range(0, 10).toArray());
    for (int run = 0; run <= RUNS; run++) {
      Matcher map = Matcher.create();
      map.addAll(IntStream.range(0, 130).mapToObj(keyframes::get).toList());
      map.match(frame, RATIO);
      Thread mapping =
          new Thread(
              () -> {
                map.addAll(IntStream.range(130, 200).mapToObj(keyframes::get).toList());
                map.train();
              });
      long start = System.nanoTime();
      double longest = 0;
      for (mapping.start(); mapping.isAlive(); Thread.sleep(5)) {
        long call = System.nanoTime();
        map.match(frame, RATIO);
        longest = Math.max(longest, millisSince(call));
      }
      if (run > 0) {
        print("training %.0f ms, longest match %.1f ms", millisSince(start), longest);
      }
    }
  }

  /** Each frame adds a keyframe, removes the twentieth before it, and matches. */
  private void slide() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int removals : new int[] {0, 0, 1_000_000}) {
      Matcher map = Matcher.create();
      // The allocations of one thread are then all there are.
      map.setThreads(1);
      for (int i = 0; i < removals; i++) {
        map.remove(map.add(keyframes.get(i)));
      }
      double[] millis = new double[300];
      long bytes = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < millis.length; i++) {
        long start = System.nanoTime();
        int number = map.add(keyframes.get(i));
        if (i >= 20) {
          map.remove(number - 20);
        }
        map.match(keyframes.frameAfter(i), RATIO);
        millis[i] = millisSince(start);
      }
      print(
          "after %,d removals: median %.1f ms, %.0f kB a frame",
          removals,
          median(millis),
          (double) (threads.getCurrentThreadAllocatedBytes() - bytes) / 1e3 / millis.length);
    }
  }

  /** Pairs of 12,000 rows a side, each time other ones, by {@code auto} and by exact search. */
  private void autoOnPairs() {
    List<Features> images = new ArrayList<>();
    for (int first = 0; first < 96; first += 12) {
      images.add(
          Features.of(
              Descriptors.concat(
                  IntStream.range(first, first + 12)
                      .mapToObj(i -> keyframes.get(i).descriptors())
                      .toList())));
    }
    for (String spec : List.of("exact", "exact", "auto")) {
      Matcher matcher = Matcher.create(spec);
      double[] millis = new double[images.size() - 1];
      for (int i = 0; i < millis.length; i++) {
        long start = System.nanoTime();
        matcher.match(images.get(i), images.get(i + 1), RATIO);
        millis[i] = millisSince(start);
      }
      long start = System.nanoTime();
      matcher.matchPairs(
          images::get, ImagePairs.sequential(images.size(), 1), RATIO, (pair, matches) -> {});
      print(
          "%s: first pair %.0f ms, median %.0f ms; then matchPairs %.0f ms a pair",
          spec, millis[0], median(millis), millisSince(start) / millis.length);
    }
  }

  private static double millisSince(long start) {
    return (double) (System.nanoTime() - start) / 1e6;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
