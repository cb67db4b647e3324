package org.tiepoint.tune.internal;

import java.util.function.Supplier;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.search.internal.Collector;

/** The source of all the tuner's timings. Tests override it to set each index's speed. */
class Stopwatch {
  record Timed<T>(T value, double seconds) {}

  private final long start = System.nanoTime();

  /** The seconds since this was made. */
  double elapsed() {
    return (System.nanoTime() - start) / 1e9;
  }

  Timed<BuiltIndex> build(Supplier<BuiltIndex> build) {
    return time(build);
  }

  Timed<Collector> search(BuiltIndex searched, Supplier<Collector> search) {
    return time(search);
  }

  private <T> Timed<T> time(Supplier<T> work) {
    double before = elapsed();
    T value = work.get();
    return new Timed<>(value, elapsed() - before);
  }
}
