package org.tiepoint.spark;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;
import org.tiepoint.spark.internal.ImageSet;
import org.tiepoint.spark.internal.Manifest;
import org.tiepoint.spark.internal.Question;
import org.tiepoint.spark.internal.Shape;
import org.tiepoint.spark.internal.Shard;
import org.tiepoint.spark.internal.ShardFolder;
import org.tiepoint.spark.internal.ShardSearch;
import org.tiepoint.spark.internal.Tasks;

/**
 * One index for each partition of a Dataset of {@link ImageRows}, held by the executors and
 * searched as one (Muja and Lowe, 2014). With {@code exact}, results equal those of one machine
 * that added the images in the order of their ids.
 *
 * <p>Queries are {@link ImageRows} too. Results have the columns {@code query_image}, {@code
 * query_row}, {@code train_image}, {@code train_row}, {@code distance} and {@code rank}, which
 * counts from 0 by distance, then image, then row. Like any Dataset they are computed when used, so
 * use them before {@link #close}.
 */
public final class ShardedIndex implements AutoCloseable {
  private final SparkSession spark;
  private final JavaRDD<Shard> shards;
  private final IndexSpec spec;
  private final @Nullable Shape shape;
  private volatile boolean closed;

  private ShardedIndex(
      SparkSession spark, JavaRDD<Shard> shards, IndexSpec spec, @Nullable Shape shape) {
    this.spark = spark;
    this.shards = Tasks.computed(shards.setName("Tiepoint shards"), StorageLevel.MEMORY_AND_DISK());
    this.spec = spec;
    this.shape = shape;
  }

  /**
   * Builds the shards now. The spec {@code auto} is tuned once, on a sample as large as a shard.
   */
  public static ShardedIndex build(Dataset<Row> images, String spec) {
    IndexSpec asked = IndexSpec.parse(spec);
    try (ImageSet set = ImageSet.of(images)) {
      String chosen = set.tuned(asked, set.rowsInLargestPartition());
      JavaRDD<Shard> shards =
          set.images()
              .mapPartitions(
                  part ->
                      (part.hasNext() ? List.of(Shard.build(part, chosen)) : List.<Shard>of())
                          .iterator());
      return new ShardedIndex(images.sparkSession(), shards, IndexSpec.parse(chosen), set.shape());
    }
  }

  /**
   * Loads and checks all shards of a saved index, on a cluster of any size.
   *
   * @throws java.io.UncheckedIOException naming a shard that is missing, damaged or foreign
   */
  public static ShardedIndex load(SparkSession spark, String folder) {
    ShardFolder saved = new ShardFolder(spark, folder);
    Manifest manifest = saved.readManifest();
    return new ShardedIndex(
        spark,
        saved.read(spark, manifest),
        Internals.storedSpec(manifest.spec()),
        manifest.shape());
  }

  /**
   * Writes one model file for each shard and then a manifest, to a folder on any Hadoop file
   * system. A folder that already holds an index is refused.
   */
  public void save(String folder) {
    new ShardFolder(spark, folder).write(open(), spec.toString(), shape);
  }

  /** The index of every shard. For {@code auto}, this is what tuning chose. */
  public IndexSpec spec() {
    return spec;
  }

  /** The k nearest rows of each query. */
  public Dataset<Row> knn(Dataset<Row> queries, int k) {
    return search(queries, Question.nearest(k));
  }

  /** The rows at this distance from each query, or nearer. */
  public Dataset<Row> radius(Dataset<Row> queries, float radius) {
    return search(queries, Question.within(radius));
  }

  /** The nearest row of each query if {@code best < ratio * second} over all shards. */
  public Dataset<Row> ratioMatch(Dataset<Row> queries, float ratio) {
    return search(queries, Question.passing(ratio));
  }

  private Dataset<Row> search(Dataset<Row> queries, Question question) {
    JavaRDD<Shard> live = open();
    try (ImageSet set = ImageSet.of(queries)) {
      set.checkAgainst(shape);
      return ShardSearch.run(spark, live, set, question);
    }
  }

  private JavaRDD<Shard> open() {
    if (closed) {
      throw new IllegalStateException("this index has been closed");
    }
    return shards;
  }

  /** Frees the executors' memory. */
  @Override
  public void close() {
    closed = true;
    shards.unpersist(false);
  }
}
