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
        .config("spark.sql.shuffle.partitions", 2)
        // Most of a small job's time goes into planning it and compiling its plan.
        .config("spark.sql.adaptive.enabled", false)
        .config("spark.sql.codegen.wholeStage", false)
        .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
        .config("spark.sql.artifact.isolation.enabled", false);
  }

  /** A JVM has one Spark at a time. */
  static void stop() {
    if (SparkSession.getDefaultSession().isDefined()) {
      SparkSession.getDefaultSession().get().stop();
    }
  }
}
