package org.tiepoint.cli.internal.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.opencv.core.DMatch;

/**
 * Times jobs in turns, so that a machine that speeds up or slows down does so for all.
 *
 * @param turns the fewest; there are more while time is left
 */
public record Race(double secondsPerJob, int turns) {
  /** Short turns, since the speed of a shared machine changes from one second to the next. */
  private static final double TURN_SECONDS = 0.05;

  /** The median time of a job, and how good its matches were. */
  public record Result(double millis, Pair.Quality quality) {}

  public List<Result> run(Pair pair, List<Job> jobs) {
    List<Pair.Quality> qualities = new ArrayList<>();
    List<List<Long>> times = new ArrayList<>();
    for (Job job : jobs) {
      qualities.add(pair.quality(repeat(job, secondsPerJob, new ArrayList<>()).get()));
      times.add(new ArrayList<>());
    }
    long end = System.nanoTime() + (long) (secondsPerJob * jobs.size() * 1e9);
    for (int turn = 0; turn < turns || System.nanoTime() < end; turn++) {
      for (int i = 0; i < jobs.size(); i++) {
        repeat(jobs.get(i), Math.min(TURN_SECONDS, secondsPerJob / turns), times.get(i));
      }
    }
    return IntStream.range(0, jobs.size())
        .mapToObj(i -> new Result((double) median(times.get(i)) / 1e6, qualities.get(i)))
        .toList();
  }

  private static Supplier<List<DMatch>> repeat(Job job, double seconds, List<Long> times) {
    long end = System.nanoTime() + (long) (seconds * 1e9);
    Supplier<List<DMatch>> matches;
    do {
      long start = System.nanoTime();
      matches = job.run();
      times.add(System.nanoTime() - start);
    } while (System.nanoTime() < end);
    return matches;
  }

  public static long median(List<Long> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
