package org.tiepoint.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.spark.Photos.assertSame;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.MatchOptions;

@NeedsSpark
class ClusterTest {
  /** Vector kernels would crawl without the optimising compiler. */
  private static final String QUICK_START =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dtiepoint.kernels=plain";

  private final Photos train = Photos.of(Descriptors.Type.FLOAT, 8, 500, 1);
  private final Photos queries = Photos.of(Descriptors.Type.FLOAT, 5, 500, 2);

  @Test
  @Timeout(600)
  void aKilledExecutorChangesNothing(@TempDir Path folder) throws Exception {
    List<Row> expected = queries.knnIn(train.matcher("exact"), 3);
    String shards = folder.resolve("shards").toString();
    try (Cluster cluster = new Cluster(folder.resolve("spark"), "600m")) {
      SparkSession spark = cluster.start(2, QUICK_START);
      spark.conf().set("spark.tiepoint.batchRows", 100);
      try (ShardedIndex index = ShardedIndex.build(train.dataset(spark, 4), "exact")) {
        Dataset<Row> found = index.knn(queries.dataset(spark, 2), 3);
        AtomicInteger ended = new AtomicInteger();
        AtomicInteger lost = new AtomicInteger();
        spark
            .sparkContext()
            .addSparkListener(
                new SparkListener() {
                  @Override
                  public void onTaskEnd(SparkListenerTaskEnd task) {
                    // The search has about a hundred tasks of this type.
                    if (task.taskType().equals("ShuffleMapTask") && ended.incrementAndGet() == 10) {
                      cluster.killExecutor();
                    }
                    lost.addAndGet(task.reason() instanceof ExecutorLostFailure ? 1 : 0);
                  }
                });
        assertSame(found, expected);
        index.save(shards);
        spark.sparkContext().listenerBus().waitUntilEmpty();
        assertThat(lost).as("tasks that died with their executor").hasPositiveValue();
      }
      MatchOptions options = MatchOptions.ratio(0.8f).mutual();
      String matches = folder.resolve("matches").toString();
      assertSame(
          PairMatching.exhaustive(train.dataset(spark, 4), "exact", options, matches),
          train.matches("exact", ImagePairs.exhaustive(8), options));
    }

    SparkSession smaller = Sessions.onLoopback("local[1]").getOrCreate();
    try (ShardedIndex index = ShardedIndex.load(smaller, shards)) {
      assertSame(index.knn(queries.dataset(smaller, 1), 3), expected);
    } finally {
      smaller.stop();
    }
  }
}
