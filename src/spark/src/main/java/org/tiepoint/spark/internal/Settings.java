package org.tiepoint.spark.internal;

import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;

/** What jobs read from the session's configuration. */
final class Settings {
  static final String BLOCK_BYTES = "spark.tiepoint.blockBytes";
  private static final String BATCH_ROWS = "spark.tiepoint.batchRows";

  private Settings() {}

  static long batchRows(SparkSession spark) {
    return size(spark, BATCH_ROWS, "65536");
  }

  /** Two prepared blocks then fit the quarter of a default executor that core keeps images in. */
  static long blockBytes(SparkSession spark) {
    return size(spark, BLOCK_BYTES, "32m");
  }

  /** How many tasks run at once. */
  static int slots(SparkSession spark) {
    int cpusPerTask = spark.sparkContext().getConf().getInt("spark.task.cpus", 1);
    return Math.max(1, spark.sparkContext().defaultParallelism() / cpusPerTask);
  }

  private static long size(SparkSession spark, String key, String fallback) {
    String text = spark.conf().get(key, fallback);
    String problem =
        key + " must be a size above 0, such as " + fallback + ", but is '" + text + "'";
    try {
      long size = JavaUtils.byteStringAsBytes(text);
      if (size > 0) {
        return size;
      }
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(problem, e);
    }
    throw new IllegalArgumentException(problem);
  }
}
