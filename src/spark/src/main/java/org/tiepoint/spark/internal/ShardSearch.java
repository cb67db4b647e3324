package org.tiepoint.spark.internal;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Neighbors;
import scala.Tuple2;

/**
 * Broadcasts queries in batches, searches each batch on each shard, and merges the answers on the
 * executors. Queries are cut into slices: a batch is a list of them, and each merges on its own.
 */
public final class ShardSearch {
  private static final int SLICE_ROWS = 1024;
  private static final int BATCH_BYTES = 32 << 20;

  /** Consecutive rows of a query image. */
  private static final class Slice implements Serializable {
    private static final long serialVersionUID = 1;

    final int firstRow;
    final PackedImage part;

    Slice(PackedImage image, int firstRow, int most) {
      this.firstRow = firstRow;
      this.part = image.slice(firstRow, Math.min(most, image.rows - firstRow));
    }
  }

  private ShardSearch() {}

  public static Dataset<Row> run(
      SparkSession spark, JavaRDD<Shard> shards, ImageSet queries, Question question) {
    Shape shape = queries.shape();
    if (shape == null || shards.getNumPartitions() == 0) {
      return spark.createDataFrame(List.<Row>of(), Columns.NEIGHBOR);
    }
    int fitting = Math.min(question.mostQueries(), BATCH_BYTES / (shape.width() * Float.BYTES));
    int batchRows = (int) Math.min(JobSettings.batchRows(spark), fitting);
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    List<Broadcast<Slice[]>> batches = broadcast(context, queries, batchRows);
    JavaRDD<?>[] answers =
        batches.stream()
            .map(batch -> shards.flatMap(shard -> answer(shard, batch.value(), question)))
            .toArray(JavaRDD<?>[]::new);
    @SuppressWarnings("unchecked") // Java has no generic arrays.
    JavaRDD<Tuple2<Tuple2<Long, Integer>, Candidates>>[] typed =
        (JavaRDD<Tuple2<Tuple2<Long, Integer>, Candidates>>[]) answers;
    Function2<Candidates, Candidates, Candidates> merge =
        (a, b) -> Candidates.merge(a, b, question.k);
    HashPartitioner mergers =
        new HashPartitioner(Math.max(JobSettings.slots(spark), batches.size()));
    // A task answers each slice once, so there is nothing to combine before the shuffle.
    JavaRDD<Row> results =
        JavaPairRDD.fromJavaRDD(context.union(typed))
            .combineByKey(first -> first, merge, merge, mergers, false, null)
            .flatMap(slice -> rows(slice._1()._1(), slice._1()._2(), slice._2(), question));
    return spark.createDataFrame(results, Columns.NEIGHBOR);
  }

  /** The driver holds one batch at a time; Spark keeps the others, on disk if it must. */
  private static List<Broadcast<Slice[]>> broadcast(
      JavaSparkContext context, ImageSet queries, int batchRows) {
    int sliceRows = Math.min(SLICE_ROWS, batchRows);
    int fetches = (int) (1 + queries.bytes() / BATCH_BYTES);
    Iterator<Slice> slices =
        queries
            .images()
            .flatMap(
                image ->
                    IntStream.iterate(0, row -> row < image.rows, row -> row + sliceRows)
                        .mapToObj(row -> new Slice(image, row, sliceRows))
                        .iterator())
            .coalesce(fetches, fetches > 1)
            .toLocalIterator();
    List<Broadcast<Slice[]>> batches = new ArrayList<>();
    List<Slice> batch = new ArrayList<>();
    int rows = 0;
    while (slices.hasNext()) {
      Slice slice = slices.next();
      if (rows + slice.part.rows > batchRows) {
        batches.add(context.broadcast(batch.toArray(Slice[]::new)));
        batch.clear();
        rows = 0;
      }
      batch.add(slice);
      rows += slice.part.rows;
    }
    batches.add(context.broadcast(batch.toArray(Slice[]::new)));
    return batches;
  }

  /** Keyed by query image and first row. */
  private static Iterator<Tuple2<Tuple2<Long, Integer>, Candidates>> answer(
      Shard shard, Slice[] batch, Question question) {
    Descriptors all =
        Descriptors.concat(Arrays.stream(batch).map(slice -> slice.part.descriptors()).toList());
    Neighbors found = question.ask(shard.matcher(), all);
    List<Tuple2<Tuple2<Long, Integer>, Candidates>> answers = new ArrayList<>();
    int first = 0;
    for (Slice slice : batch) {
      answers.add(
          new Tuple2<>(
              new Tuple2<>(slice.part.id, slice.firstRow),
              Candidates.of(found, first, slice.part.rows, shard.ids)));
      first += slice.part.rows;
    }
    return answers.iterator();
  }

  private static Iterator<Row> rows(
      long image, int firstRow, Candidates merged, Question question) {
    return IntStream.range(0, merged.queries())
        .boxed()
        .flatMap(
            query ->
                IntStream.range(0, question.kept(merged, query))
                    .mapToObj(
                        rank ->
                            RowFactory.create(
                                image,
                                firstRow + query,
                                merged.image(query, rank),
                                merged.row(query, rank),
                                merged.distance(query, rank),
                                rank)))
        .iterator();
  }
}
