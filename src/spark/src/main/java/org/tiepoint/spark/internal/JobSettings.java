package org.tiepoint.spark.internal;

import org.apache.spark.SparkConf;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;

/** What jobs read from the session's configuration. */
final class JobSettings {
  static final String BLOCK_BYTES = "spark.tiepoint.blockBytes";
  private static final String BATCH_ROWS = "spark.tiepoint.batchRows";

  private JobSettings() {}

  static long batchRows(SparkSession spark) {
    return size(spark, BATCH_ROWS, "65536");
  }

  /** Two prepared blocks then fit the quarter of a default executor that core keeps images in. */
  static long blockBytes(SparkSession spark) {
    return size(spark, BLOCK_BYTES, "32m");
  }

  /** How many tasks it takes to keep every core busy. */
  static int slots(SparkSession spark) {
    return slots(spark.sparkContext().getConf(), spark.sparkContext().defaultParallelism());
  }

  /** A task may ask for a fraction of a core, but more tasks than cores finish no sooner. */
  static int slots(SparkConf conf, int cores) {
    return Math.max(1, (int) (cores / Math.max(1, conf.getDouble("spark.task.cpus", 1))));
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
