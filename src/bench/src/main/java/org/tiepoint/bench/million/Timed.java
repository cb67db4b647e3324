package org.tiepoint.bench.million;

import java.util.function.Supplier;

/** A result and the wall-clock time that it took. */
record Timed<T>(T value, double seconds) {
  static <T> Timed<T> of(Supplier<T> work) {
    long start = System.nanoTime();
    T value = work.get();
    return new Timed<>(value, (System.nanoTime() - start) / 1e9);
  }

  static double secondsOf(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
