package org.tiepoint.spark.internal;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.tiepoint.match.MatchOptions;
import scala.Function1;
import scala.Tuple2;

/**
 * Shares out image pairs by block pair: one block of images with itself, or with another. An image
 * travels and is prepared once per block pair, however many partners it has there.
 */
public final class BlockPairs {
  /** Two million tasks, about the most that a driver can schedule. */
  private static final int MAX_BLOCKS = 2000;

  private static final int LISTED_TASKS_PER_SLOT = 32;

  private BlockPairs() {}

  /** Each block is written to the shuffle once, and read by every block pair that it is part of. */
  public static JavaRDD<Row> exhaustive(
      SparkSession spark, ImageSet set, String spec, MatchOptions options) {
    List<ImageSet.Header> headers = set.headers();
    if (headers.isEmpty()) {
      return context(spark).emptyRDD();
    }
    int fewest = Blocks.fewest(headers, JobSettings.blockBytes(spark));
    if (fewest > MAX_BLOCKS) {
      throw new IllegalArgumentException(
          "the images make %d blocks, beyond the limit of %d; raise %s, or list the pairs"
              .formatted(fewest, MAX_BLOCKS, JobSettings.BLOCK_BYTES));
    }
    Blocks blocks =
        new Blocks(headers, Blocks.quickest(headers.size(), fewest, JobSettings.slots(spark)));
    int count = blocks.count();
    BlockMatcher matcher = new BlockMatcher(spec, options, set.broadcast(headers.get(0).id));
    JavaRDD<List<PackedImage>> content =
        set.images()
            .keyBy(image -> blocks.of(image.id))
            .partitionBy(new HashPartitioner(count))
            .values()
            .glom();
    JavaPairRDD<List<PackedImage>, List<PackedImage>> square = content.cartesian(content);
    // The product numbers its partitions row by row.
    Function1<Object, Object> upperHalf =
        (Function1<Object, Object> & Serializable) part -> (int) part / count <= (int) part % count;
    return PartitionPruningRDD.create(square.rdd(), upperHalf)
        .toJavaRDD()
        .flatMap(two -> matcher.all(two._1(), two._2()));
  }

  /** An image goes only to the block pairs in which it has a partner. */
  public static JavaRDD<Row> listed(
      Dataset<Row> list, ImageSet set, String spec, MatchOptions options) {
    SparkSession spark = list.sparkSession();
    int slots = JobSettings.slots(spark);
    // A list may lie along the diagonal, as for video, and then has about one block pair a block.
    Blocks blocks =
        new Blocks(
            set.headers(),
            Math.max(slots, Blocks.fewest(set.headers(), JobSettings.blockBytes(spark))));
    Broadcast<long[]> ids =
        context(spark).broadcast(set.headers().stream().mapToLong(image -> image.id).toArray());
    // Shuffled at once, so that the list is computed only once.
    JavaPairRDD<Tuple2<Long, Long>, Long> places =
        list.withColumn("place", functions.monotonically_increasing_id())
            .javaRDD()
            .mapToPair(
                row ->
                    new Tuple2<>(
                        new Tuple2<>(known(row, 0, ids.value()), known(row, 1, ids.value())),
                        row.getLong(2)))
            .reduceByKey(Math::min, slots);
    JavaPairRDD<Long, Tuple2<Long, Long>> pairs =
        places.keys().keyBy(pair -> blocks.pairOf(pair._1(), pair._2()));
    long[] used =
        pairs.keys().distinct().collect().stream().mapToLong(Long::longValue).sorted().toArray();
    if (used.length == 0) {
      return context(spark).emptyRDD();
    }
    long firstQuery = places.reduce((a, b) -> a._2() < b._2() ? a : b)._1()._1();
    BlockMatcher matcher = new BlockMatcher(spec, options, set.broadcast(firstQuery));
    // Numbered without gaps, block pairs go round the tasks evenly.
    Broadcast<long[]> numbers = context(spark).broadcast(used);
    JavaPairRDD<Integer, Tuple2<Long, Long>> numbered =
        pairs.mapToPair(p -> new Tuple2<>(Arrays.binarySearch(numbers.value(), p._1()), p._2()));
    JavaPairRDD<Integer, PackedImage> needed =
        numbered
            .flatMapValues(pair -> List.of(pair._1(), pair._2()).iterator())
            .distinct()
            .mapToPair(Tuple2::swap)
            .join(set.images().keyBy(image -> image.id), Math.max(slots, blocks.count()))
            .mapToPair(Tuple2::_2);
    return needed
        .cogroup(numbered, Math.min(used.length, LISTED_TASKS_PER_SLOT * slots))
        .values()
        .flatMap(work -> matcher.listed(work._1(), work._2()));
  }

  private static long known(Row pair, int side, long[] ids) {
    if (pair.isNullAt(side) || Arrays.binarySearch(ids, pair.getLong(side)) < 0) {
      throw new IllegalArgumentException(
          "the pair ["
              + pair.get(0)
              + ","
              + pair.get(1)
              + "] names image "
              + pair.get(side)
              + ", which is not among the images");
    }
    return pair.getLong(side);
  }

  private static JavaSparkContext context(SparkSession spark) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }
}
