package org.tiepoint.bench.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.RDDInfo;
import org.tiepoint.bench.spark.TimedRun.Step;
import org.tiepoint.spark.ImageRows;
import org.tiepoint.spark.PairMatching;
import org.tiepoint.spark.ShardedIndex;

/** The workload on Spark, with the bytes that each job shuffles. */
final class OnCluster {
  private final SparkSession spark;
  private final Path scratch;
  private final AtomicLong written = new AtomicLong();
  private final AtomicLong read = new AtomicLong();

  OnCluster(SparkSession spark, Path scratch) {
    this.spark = spark;
    this.scratch = scratch;
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd task) {
                written.addAndGet(task.taskMetrics().shuffleWriteMetrics().bytesWritten());
                read.addAndGet(task.taskMetrics().shuffleReadMetrics().totalBytesRead());
              }
            });
  }

  TimedRun run(Workload work) throws IOException, TimeoutException {
    Sift sift = work.sift();
    Dataset<Row> images = images(Sift.IMAGES, id -> ImageRows.of(id, sift.image(id)));
    Dataset<Row> queries = images(work.queryImages(), id -> ImageRows.of(id, sift.queries(id)));
    AtomicReference<ShardedIndex> built = new AtomicReference<>();
    Step build =
        time(
            () -> {
              built.set(ShardedIndex.build(images, work.spec()));
              return Sift.SHARDS;
            });
    try (ShardedIndex index = requireNonNull(built.get())) {
      Step search = time(() -> index.knn(queries, Workload.K).count());
      long indexBytes =
          Arrays.stream(spark.sparkContext().getRDDStorageInfo())
              .filter(rdd -> rdd.name().contains("shards"))
              .mapToLong(RDDInfo::memSize)
              .sum();
      return new TimedRun(build, search, pairs(work), indexBytes);
    }
  }

  private Dataset<Row> images(int count, MapFunction<Long, Row> image) {
    return spark.range(0, count, 1, Sift.SHARDS).map(image, Encoders.row(ImageRows.SCHEMA));
  }

  /** From Parquet to Parquet. */
  private Step pairs(Workload work) throws IOException, TimeoutException {
    Path folder = Files.createTempDirectory(scratch, "pairs");
    String features = folder.resolve("features").toString();
    String matches = folder.resolve("matches").toString();
    List<Row> rows =
        IntStream.range(0, work.photos().size())
            .mapToObj(id -> ImageRows.of(id, work.photos().get(id)))
            .toList();
    spark.createDataFrame(rows, ImageRows.SCHEMA).write().parquet(features);
    Dataset<Row> photos = spark.read().parquet(features);
    return time(
        () ->
            PairMatching.exhaustive(photos, Workload.PAIR_SPEC, Workload.OPTIONS, matches).count());
  }

  private Step time(LongSupplier job) throws TimeoutException {
    Step step = Step.time(job);
    spark.sparkContext().listenerBus().waitUntilEmpty();
    return new Step(step.seconds(), step.results(), written.getAndSet(0), read.getAndSet(0));
  }
}
