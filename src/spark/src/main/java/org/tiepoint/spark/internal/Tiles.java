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
import scala.Function1;
import scala.Tuple2;

/**
 * Shares out pairs by tile: the pairs within one block of images, or between two. An image travels
 * and is prepared once per tile, however many pairs it has there.
 */
public final class Tiles {
  /** Two million tasks, about the most that a driver can schedule. */
  private static final int MAX_BLOCKS = 2000;

  private static final int LISTED_TASKS_PER_SLOT = 32;

  private Tiles() {}

  /** Each block is written to the shuffle once, and read by every tile that it is part of. */
  public static JavaRDD<Row> exhaustive(SparkSession spark, ImageSet set, TileMatcher matcher) {
    List<ImageSet.Header> headers = set.headers();
    if (headers.isEmpty()) {
      return context(spark).emptyRDD();
    }
    int fewest = Blocks.fewest(headers, Settings.blockBytes(spark));
    if (fewest > MAX_BLOCKS) {
      throw new IllegalArgumentException(
          "the images make %d blocks, beyond the limit of %d; raise %s, or list the pairs"
              .formatted(fewest, MAX_BLOCKS, Settings.BLOCK_BYTES));
    }
    Blocks blocks =
        new Blocks(headers, Blocks.quickest(headers.size(), fewest, Settings.slots(spark)));
    int count = blocks.count();
    JavaRDD<List<PackedImage>> content =
        set.images()
            .keyBy(image -> blocks.of(image.id))
            .partitionBy(new HashPartitioner(count))
            .values()
            .glom();
    JavaPairRDD<List<PackedImage>, List<PackedImage>> square = content.cartesian(content);
    // The product numbers its partitions row by row.
    Function1<Object, Object> upperHalf =
        (Function1<Object, Object> & Serializable) tile -> (int) tile / count <= (int) tile % count;
    return PartitionPruningRDD.create(square.rdd(), upperHalf)
        .toJavaRDD()
        .flatMap(tile -> matcher.all(tile._1(), tile._2()));
  }

  /** An image goes only to the tiles that have a pair with it. */
  public static JavaRDD<Row> listed(Dataset<Row> list, ImageSet set, TileMatcher matcher) {
    SparkSession spark = list.sparkSession();
    int slots = Settings.slots(spark);
    // A list may lie along the diagonal, as for video, and then has about one tile a block.
    Blocks blocks =
        new Blocks(
            set.headers(),
            Math.max(slots, Blocks.fewest(set.headers(), Settings.blockBytes(spark))));
    Broadcast<long[]> ids =
        context(spark).broadcast(set.headers().stream().mapToLong(image -> image.id).toArray());
    // Shuffled at once, so that the list is computed only once.
    JavaPairRDD<Long, Tuple2<Long, Long>> pairs =
        list.javaRDD()
            .map(row -> new Tuple2<>(known(row, 0, ids.value()), known(row, 1, ids.value())))
            .distinct(slots)
            .keyBy(pair -> blocks.tile(pair._1(), pair._2()));
    long[] used =
        pairs.keys().distinct().collect().stream().mapToLong(tile -> tile).sorted().toArray();
    if (used.length == 0) {
      return context(spark).emptyRDD();
    }
    // Numbered without gaps, tiles go round the tasks evenly.
    Broadcast<long[]> tiles = context(spark).broadcast(used);
    JavaPairRDD<Integer, Tuple2<Long, Long>> numbered =
        pairs.mapToPair(p -> new Tuple2<>(Arrays.binarySearch(tiles.value(), p._1()), p._2()));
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
        .flatMap(tile -> matcher.listed(tile._1(), tile._2()));
  }

  private static long known(Row pair, int side, long[] ids) {
    if (pair.isNullAt(side) || Arrays.binarySearch(ids, pair.getLong(side)) < 0) {
      throw new IllegalArgumentException(
          "the pair "
              + pair
              + " names image "
              + pair.get(side)
              + ", which is not among the images");
    }
    return pair.getLong(side);
  }

  private static JavaSparkContext context(SparkSession spark) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }
}
