package org.tiepoint.spark;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** An embedded Spark. It uses Kryo, and the cluster test uses Java serialization. */
@NeedsSpark
public abstract class LocalSpark {
  protected static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        Sessions.onLoopback("local[2]")
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }
}
