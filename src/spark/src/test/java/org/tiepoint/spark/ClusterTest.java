package org.tiepoint.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.spark.Photos.assertSame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.MatchOptions;

@NeedsSpark
@Tag("slow")
class ClusterTest {
  /** Vector kernels would crawl without the optimising compiler. */
  private static final String QUICK_START =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions"
          + " -XX:-BytecodeVerificationRemote -Dtiepoint.kernels=plain";

  private final Photos train = Photos.of(Descriptors.Type.FLOAT, 8, 500, 1);
  private final Photos queries = Photos.of(Descriptors.Type.FLOAT, 5, 500, 2);

  private SparkSession spark;

  /** The master and two workers run in this JVM, and start each executor as a process. */
  @BeforeEach
  @Timeout(600)
  void startCluster() throws IOException, InterruptedException {
    // Spark's launcher insists on this folder; executors get their jars from extraClassPath.
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    Sessions.stop();
    spark =
        Sessions.onLoopback("local-cluster[2,1,600]")
            .config("spark.executor.memory", "600m")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.executor.extraJavaOptions", QUICK_START)
            .config("spark.shuffle.io.maxRetries", 0)
            .getOrCreate();
    // The driver counts as one.
    while (spark.sparkContext().statusTracker().getExecutorInfos().length < 3) {
      Thread.sleep(100);
    }
  }

  @AfterEach
  void stopCluster() {
    Sessions.stop();
  }

  private ProcessHandle anExecutor() {
    long pid =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(List.of(0), 1)
            .map(ignored -> ProcessHandle.current().pid())
            .first();
    return ProcessHandle.current().children().filter(p -> p.pid() == pid).findAny().orElseThrow();
  }

  @Test
  @Timeout(600)
  void aKilledExecutorChangesNothing(@TempDir Path folder) throws TimeoutException {
    List<Row> expected = queries.knnIn(train.matcher("exact"), 3);
    String shards = folder.resolve("shards").toString();
    ProcessHandle victim = anExecutor();
    spark.conf().set("spark.tiepoint.batchRows", 250);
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
                  // The search has about forty tasks of this type.
                  if (task.taskType().equals("ShuffleMapTask") && ended.incrementAndGet() == 10) {
                    victim.destroyForcibly();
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

    Sessions.stop();
    SparkSession smaller = Sessions.onLoopback("local[1]").getOrCreate();
    try (ShardedIndex index = ShardedIndex.load(smaller, shards)) {
      assertSame(index.knn(queries.dataset(smaller, 1), 3), expected);
    }
  }
}
