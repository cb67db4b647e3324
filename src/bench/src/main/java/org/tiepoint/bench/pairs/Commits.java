package org.tiepoint.bench.pairs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.tiepoint.cli.internal.bench.Job;
import org.tiepoint.cli.internal.bench.Matchers;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.bench.Race;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.kernel.internal.simd.KernelSet;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Races the checkout against other commits and FLANN. All take turns in one JVM. */
@Command(
    name = "pairs.Commits",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times the default on a pair, warm and on one thread, in ms.")
public final class Commits implements Callable<Integer> {
  @Parameters(paramLabel = "COMMIT", description = "Any names that git knows.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--features", split = ",", description = "The detectors.")
  private List<Detector> detectors = List.of(Detector.SIFT, Detector.ORB);

  @Option(names = "--rows", split = ",", description = "The rows a side.")
  private int[] sizes = {500, 1000, 2000, 4000, 8000, 10_000, 20_000};

  @Option(names = "--seconds", description = "For each job, after as many to warm up.")
  private double seconds = 1;

  private final List<Commit> commits = new ArrayList<>();

  private Commits() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Commits()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ReflectiveOperationException {
    for (String name : names) {
      commits.add(Commit.of(name));
    }
    System.out.println(
        "| Work | Checkout | Recall / precision | FLANN | Speed-up |"
            + names.stream().map(name -> " " + name + " |").collect(Collectors.joining())
            + (names.isEmpty() ? "" : " Over the fastest |"));
    System.out.println("|---|" + "--:|".repeat(names.isEmpty() ? 4 : 5 + names.size()));
    for (Detector detector : detectors) {
      Pair all = Scenes.sceaux(detector, 20_000);
      // Vector kernels take some seconds to take over.
      new Race(3, 1)
          .run(all.subsample(4000), jobs(all.subsample(4000)).subList(1, names.size() + 2));
      for (int rows : sizes) {
        Pair pair = all.subsample(rows);
        List<Race.Result> results = new Race(seconds, 5).run(pair, jobs(pair));
        int each = 1 + commits.size();
        report("`knnMatch`, " + pair, results.get(0), results.subList(1, 1 + each));
        report("`ratioMatch`, " + pair, results.get(0), results.subList(1 + each, 1 + 2 * each));
      }
    }
    System.out.println("JDK " + Runtime.version().feature() + ", " + KernelSet.describe());
    return 0;
  }

  /** FLANN's, then every version's {@code knnMatch}, and then their {@code ratioMatch}. */
  private List<Job> jobs(Pair pair) throws ReflectiveOperationException {
    List<Job> jobs = new ArrayList<>();
    jobs.add(Job.knnMatch(Matchers.flann(pair), pair));
    jobs.add(Job.knnMatch(Matchers.tiepoint("default"), pair));
    for (Commit commit : commits) {
      jobs.add(Job.knnMatch(commit.matcher(), pair));
    }
    jobs.add(Job.ratioMatch(Matchers.tiepoint("default"), pair));
    for (Commit commit : commits) {
      jobs.add(commit.ratioMatch(pair));
    }
    return jobs;
  }

  private static void report(String work, Race.Result flann, List<Race.Result> versions) {
    Race.Result ours = versions.get(0);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %s | %.1f | %.1f |",
        work,
        ours.millis(),
        ours.quality(),
        flann.millis(),
        flann.millis() / ours.millis());
    List<Race.Result> others = versions.subList(1, versions.size());
    others.forEach(
        other -> System.out.printf(Locale.ROOT, " %.2f (%s) |", other.millis(), other.quality()));
    others.stream()
        .mapToDouble(Race.Result::millis)
        .min()
        .ifPresent(least -> System.out.printf(Locale.ROOT, " %.2f |", least / ours.millis()));
    System.out.println();
  }
}
