package org.tiepoint.spark;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;

/** What the page on Spark leaves to the reader. */
class GivenSpark {
  private static final Photos PHOTOS = Photos.of(Descriptors.Type.FLOAT, 3, 20, 1);

  static String folder;

  final SparkSession spark = LocalSpark.spark;
  final long count = PHOTOS.images().size();
  final int shards = 2;
  final Dataset<Row> images = PHOTOS.dataset(spark, 1);
  final Dataset<Row> queries = images;
  final Dataset<Row> pairs =
      spark.sql(
          "select %d as query_image, %d as train_image".formatted(Photos.id(0), Photos.id(2)));

  static Features featuresOf(long id) {
    return PHOTOS.images().get((int) id);
  }
}
