package org.tiepoint.spark;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;

/**
 * One embedded Spark, shared by the subclasses. It uses Kryo, and the cluster test uses Java
 * serialization.
 */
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
}
