package org.tiepoint.bench.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.tiepoint.bench.spark.TimedRun.Step;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;

/** The workload without Spark, on one thread: the same shards in turn, and nothing written. */
final class OnCore {
  private final Workload work;
  private final List<Matcher> shards = new ArrayList<>();

  OnCore(Workload work) {
    this.work = work;
  }

  TimedRun run() {
    return new TimedRun(Step.time(this::build), Step.time(this::search), Step.time(this::pairs), 0);
  }

  private long build() {
    for (long first = 0; first < Sift.IMAGES; first += Sift.IMAGES_PER_SHARD) {
      Matcher shard = oneThread(work.spec());
      shard.addAll(images(first, Sift.IMAGES_PER_SHARD));
      shard.train();
      shards.add(shard);
    }
    return shards.size();
  }

  private long search() {
    Descriptors queries =
        Descriptors.concat(
            LongStream.range(0, work.queryImages())
                .mapToObj(id -> work.sift().queries(id).descriptors())
                .toList());
    List<Neighbors> found = knn(queries);
    return IntStream.range(0, queries.rows())
        .mapToLong(q -> Math.min(Workload.K, found.stream().mapToInt(f -> f.count(q)).sum()))
        .sum();
  }

  private long pairs() {
    AtomicLong count = new AtomicLong();
    oneThread(Workload.PAIR_SPEC)
        .matchPairs(
            work.photos()::get,
            ImagePairs.exhaustive(work.photos().size()),
            Workload.OPTIONS,
            (pair, matches) -> count.addAndGet(matches.size()));
    return count.get();
  }

  /**
   * The share of the real queries for which the shards that {@link #run} built find the nearest.
   */
  double recall() {
    Descriptors queries = work.sift().queries(0).descriptors();
    Matcher exact = Matcher.create("exact");
    exact.addAll(images(0, Sift.IMAGES));
    Neighbors truth = exact.knn(queries, 1, null);
    List<Neighbors> found = knn(queries);
    long hits =
        IntStream.range(0, queries.rows())
            .filter(
                q ->
                    found.stream()
                        .anyMatch(f -> f.count(q) > 0 && f.distance(q, 0) == truth.distance(q, 0)))
            .count();
    return (double) hits / queries.rows();
  }

  private List<Neighbors> knn(Descriptors queries) {
    return shards.stream().map(shard -> shard.knn(queries, Workload.K, null)).toList();
  }

  private List<Features> images(long first, int count) {
    return LongStream.range(first, first + count).mapToObj(work.sift()::image).toList();
  }

  private static Matcher oneThread(String spec) {
    Matcher matcher = Matcher.create(spec);
    matcher.setThreads(1);
    return matcher;
  }
}
