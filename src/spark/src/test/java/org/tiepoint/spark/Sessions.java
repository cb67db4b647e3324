package org.tiepoint.spark;

import org.apache.spark.sql.SparkSession;

final class Sessions {
  private Sessions() {}

  static SparkSession.Builder onLoopback(String master) {
    return SparkSession.builder()
        .master(master)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 2);
  }
}
