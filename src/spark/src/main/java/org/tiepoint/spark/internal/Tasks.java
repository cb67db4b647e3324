package org.tiepoint.spark.internal;

import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.tiepoint.match.Matcher;

/** How work runs within Spark's tasks, and how their failures reach the caller. */
public final class Tasks {
  private Tasks() {}

  /** Limits a matcher to the cores of the current task. */
  static Matcher onOwnCores(Matcher matcher) {
    matcher.setThreads(TaskContext.get().cpus());
    return matcher;
  }

  /** Runs a Spark action. Bad input and bad files raise what they would on one machine. */
  public static <T> T run(Supplier<T> action) {
    try {
      return action.get();
    } catch (Exception e) { // Scala throws SparkException without declaring it.
      Throwable cause = e;
      while (cause instanceof SparkException) {
        cause = cause.getCause();
      }
      if (cause instanceof IllegalArgumentException || cause instanceof UncheckedIOException) {
        throw (RuntimeException) cause;
      }
      throw e;
    }
  }

  /** Computes and keeps all partitions, or none. */
  public static <T> JavaRDD<T> computed(JavaRDD<T> rdd, StorageLevel level) {
    try {
      run(rdd.persist(level)::count);
      return rdd;
    } catch (Exception e) {
      rdd.unpersist(false);
      throw e;
    }
  }
}
