package org.tiepoint.cli.internal.inputs;

import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.tiepoint.cli.internal.console.Failures;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;

/** Reads many files on many threads, and hands them over in order. */
public final class OrderedReads {
  /** Enough that one slow file leaves no thread idle, and few enough to bound the memory. */
  private static final int AHEAD_PER_THREAD = 4;

  private record Pending<T>(Source source, Notices notices, Future<T> result) {}

  private final int threads;
  private final Report report;
  private final Set<String> told = new HashSet<>();
  private final List<Source> skipped = new ArrayList<>();

  public OrderedReads(int threads, Report report) {
    this.threads = threads;
    this.report = report;
  }

  /**
   * Reads the sources, and skips the optional ones that are bad.
   *
   * @param read runs on any thread; an {@link UncheckedIOException} marks a bad file
   * @param results runs on the caller's thread
   */
  public <T> void run(
      String task,
      List<Source> sources,
      BiFunction<Source, Notices, T> read,
      BiConsumer<Source, T> results) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    Deque<Pending<T>> pending = new ArrayDeque<>();
    Iterator<Source> rest = sources.iterator();
    try (Progress progress = Progress.of(task, sources.size())) {
      while (rest.hasNext() || !pending.isEmpty()) {
        while (rest.hasNext() && pending.size() < AHEAD_PER_THREAD * threads) {
          Source source = rest.next();
          Notices notices = new Notices();
          pending.add(
              new Pending<>(source, notices, pool.submit(() -> read.apply(source, notices))));
        }
        handOver(pending.remove(), results);
        progress.step();
      }
    } finally {
      stop(pool);
    }
  }

  private <T> void handOver(Pending<T> next, BiConsumer<Source, T> results) {
    try {
      T result = next.result.get();
      next.notices.tell(report::notice, told);
      results.accept(next.source, result);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      next.notices.tell(report::notice, told);
      if (!(e.getCause() instanceof UncheckedIOException bad && next.source.optional())) {
        throw new IllegalStateException(Failures.describe(e), e);
      }
      report.notice("Skipped " + next.source.name() + ": " + bad.getMessage());
      skipped.add(next.source);
    }
  }

  /** Waits, since OpenCV must not be at work when the process unloads it. */
  private static void stop(ExecutorService pool) {
    pool.shutdownNow();
    try {
      pool.awaitTermination(1, TimeUnit.HOURS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The files that could not be read, so far. */
  public List<Source> skipped() {
    return List.copyOf(skipped);
  }
}
