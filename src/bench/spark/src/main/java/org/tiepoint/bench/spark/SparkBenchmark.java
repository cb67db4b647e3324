package org.tiepoint.bench.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.tiepoint.match.Features;
import org.tiepoint.samples.SparkSample;

/**
 * Times plain core, one one-core worker and two on the same work. Each rehearses all of it first,
 * or two workers would be timed while their compilers still compete with them for the cores.
 */
public final class SparkBenchmark {
  private static final int ROWS_PER_IMAGE = 10_000;
  private static final int QUERY_IMAGES = 64;

  private SparkBenchmark() {}

  public static void main(String[] args) throws Exception {
    int percent = args.length > 3 ? Integer.parseInt(args[3]) : 100;
    if (args.length < 2 || percent < 1 || percent > 100) {
      System.err.println("Arguments: SIFT_FOLDER PHOTO_FOLDER [SPEC [PERCENT_OF_THE_WORK]]");
      System.exit(2);
    }
    Sift sift =
        new Sift(Path.of(args[0]).toAbsolutePath().toString(), ROWS_PER_IMAGE * percent / 100);
    Workload work =
        new Workload(
            sift,
            args.length > 2 ? args[2] : "default",
            Math.max(1, QUERY_IMAGES * percent / 100),
            photos(Path.of(args[1]), percent));
    System.err.println("Core: " + new OnCore(work).run() + " in rehearsal");
    OnCore core = new OnCore(work);
    TimedRun plain = core.run();
    System.err.println("Core: " + plain);
    new SparkReport(work, core.recall(), plain, onWorkers(1, work), onWorkers(2, work)).print();
  }

  private static List<Features> photos(Path folder, int percent) throws IOException {
    List<String> files = SparkSample.photosIn(folder);
    if (files.size() < 2) {
      throw new IllegalArgumentException(folder + " has fewer than two photographs");
    }
    int count = Math.max(2, files.size() * percent / 100);
    return files.stream().limit(count).map(file -> SparkSample.sift(file, 0)).toList();
  }

  private static TimedRun onWorkers(int workers, Workload work) throws Exception {
    Path scratch = Files.createTempDirectory("tiepoint-benchmark");
    try (Cluster cluster = new Cluster(scratch, "4g")) {
      OnCluster runner = new OnCluster(cluster.start(workers, "-XX:+UseSerialGC"), scratch);
      System.err.println(workers + " on Spark: " + runner.run(work) + " in rehearsal");
      TimedRun run = runner.run(work);
      System.err.println(workers + " on Spark: " + run);
      return run;
    } finally {
      FileUtils.deleteDirectory(scratch.toFile());
    }
  }
}
