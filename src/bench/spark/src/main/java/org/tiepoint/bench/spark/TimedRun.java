package org.tiepoint.bench.spark;

import java.util.function.LongSupplier;

/**
 * What a workload cost one runner.
 *
 * @param indexBytes the heap that Spark reckons the shards take
 */
record TimedRun(Step build, Step search, Step pairs, long indexBytes) {
  /** One job: its time, how many results it gave, and the shuffle bytes it wrote and read. */
  record Step(double seconds, long results, long written, long read) {
    static Step time(LongSupplier job) {
      long start = System.nanoTime();
      long results = job.getAsLong();
      return new Step((System.nanoTime() - start) / 1e9, results, 0, 0);
    }
  }
}
