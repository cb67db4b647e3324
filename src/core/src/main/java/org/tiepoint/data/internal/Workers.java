package org.tiepoint.data.internal;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs loops on several threads. The caller works too and waits only for tasks that have begun, so
 * a busy or closed executor costs speed but cannot block a call.
 */
public final class Workers {
  /** A part of a loop. */
  public interface Range {
    void run(int from, int to);
  }

  public static final Workers SERIAL = new Workers(null, 1, false, null);

  /**
   * A build is a row of short loops, and waking a thread for each takes as long as the loop. So
   * threads stay awake for a moment.
   */
  private static final long AWAKE_NANOS = 1_000_000;

  /** A new JVM keeps a core busy with its compilers for about so long after the first loop. */
  private static final long COMPILING_NANOS = 1_000_000_000;

  static volatile @Nullable Long firstLoopTime;

  /** Null for the common pool, which a short program may never need to start. */
  private final @Nullable Executor executor;

  private final int threads;

  /** Of two cores, a helper would get half of one, and delay the compilers by as much. */
  private final boolean yieldsToCompilers;

  private final @Nullable Thread watched;

  /** What helpers that are still awake look for. */
  private volatile @Nullable Job latest;

  private Workers(
      @Nullable Executor executor,
      int threads,
      boolean yieldsToCompilers,
      @Nullable Thread watched) {
    this.yieldsToCompilers = yieldsToCompilers;

    this.watched = watched;
    this.executor = executor;
    this.threads = threads;
  }

  /** Returns workers for all cores. */
  public static Workers standard() {
    return forCores(Runtime.getRuntime().availableProcessors());
  }

  static Workers forCores(int cores) {
    return new Workers(null, capped(cores), cores == 2, null);
  }

  public static Workers of(int threads) {
    return new Workers(null, capped(threads), false, null);
  }

  public static Workers on(Executor executor, int threads) {
    return new Workers(requireNonNull(executor, "executor"), capped(threads), false, null);
  }

  private static int capped(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, but is " + threads);
    }
    return Math.min(threads, cap());
  }

  /** The same workers, but they give up between tasks once the current thread is interrupted. */
  public Workers interruptible() {
    return new Workers(executor, threads, yieldsToCompilers, Thread.currentThread());
  }

  public void checkInterrupt() {
    if (watched != null && watched.isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }

  private static int cap() {
    String cap = System.getProperty("tiepoint.threads", "1024").trim();
    try {
      if (Integer.parseInt(cap) >= 1) {
        return Integer.parseInt(cap);
      }
    } catch (NumberFormatException e) {
      // Refused below, like a number that is too small.
    }
    throw new IllegalArgumentException(
        "-Dtiepoint.threads must be a whole number of at least 1, but is '" + cap + "'");
  }

  public int threads() {
    return threads;
  }

  /** Whether a loop that starts now gets helpers. One that does not may still get them later. */
  public boolean hasHelpers() {
    return threads > 1 && !(yieldsToCompilers && areCompilersBusy());
  }

  private static boolean areCompilersBusy() {
    Long first = firstLoopTime;
    if (first == null) {
      first = firstLoopTime = System.nanoTime();
    }
    return System.nanoTime() - first < COMPILING_NANOS;
  }

  /**
   * Splits 0 to {@code count} evenly among the threads, in parts of {@code least} to {@code most}.
   */
  public void ranges(int count, int least, int most, Range body) {
    int wanted = Math.max(1, Math.min(threads, count / least));
    int atOnce = hasHelpers() ? wanted : 1;
    int rounds = (int) ((count + (long) most * atOnce - 1) / ((long) most * atOnce));
    run(count, Math.min(count, rounds * atOnce), wanted, body);
  }

  public void each(int count, IntConsumer task) {
    run(count, count, threads, (from, to) -> task.accept(from));
  }

  private void run(int count, int parts, int wanted, Range body) {
    int done = 0;
    while (done < parts && (wanted == 1 || done == parts - 1 || !hasHelpers())) {
      runPart(count, parts, done++, body);
    }
    if (done == parts) {
      return;
    }

    Job job = new Job(count, parts, done, wanted - 1, body);
    latest = job;
    try {
      for (int helper = 1; helper < Math.min(wanted, parts - done); helper++) {
        (executor != null ? executor : ForkJoinPool.commonPool()).execute(job);
      }
    } catch (RejectedExecutionException e) {
      // The caller does the share of the helpers that were refused.
    }
    job.work();
    job.await();
  }

  private void runPart(int count, int parts, int part, Range body) {
    checkInterrupt();
    body.run((int) ((long) count * part / parts), (int) (count * (part + 1L) / parts));
  }

  private final class Job implements Runnable {
    private final int count;
    private final int parts;
    private final AtomicInteger vacancies;
    private final AtomicInteger next;
    private final Semaphore finished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    /** Dropped at the end, so that a helper still queued does not keep the call's data alive. */
    private volatile @Nullable Range body;

    Job(int count, int parts, int done, int helpers, Range body) {
      this.next = new AtomicInteger(done);
      this.finished = new Semaphore(done);

      this.vacancies = new AtomicInteger(helpers);
      this.count = count;
      this.parts = parts;
      this.body = body;
    }

    /** Works as a helper. A caller's own executor gets its thread back at once. */
    @Override
    public void run() {
      Job job = this;
      while (job != null && job.next.get() < job.parts && job.vacancies.getAndDecrement() > 0) {
        job.work();
        job = executor == null ? job.successor() : null;
      }
    }

    @SuppressWarnings({"ReferenceEquality", "ThreadPriorityCheck"})
    private @Nullable Job successor() {
      long start = System.nanoTime();
      while (latest == this && System.nanoTime() - start < AWAKE_NANOS) {
        Thread.yield();
      }
      return latest == this ? null : latest;
    }

    void work() {
      for (int part = next.getAndIncrement(); part < parts; part = next.getAndIncrement()) {
        try {
          if (failure.get() == null) {
            runPart(count, parts, part, requireNonNull(body));
          }
        } catch (Throwable e) {
          failure.compareAndSet(null, e);
        } finally {
          finished.release();
        }
      }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    void await() {
      long start = System.nanoTime();
      while (finished.availablePermits() < parts && System.nanoTime() - start < AWAKE_NANOS) {
        Thread.yield();
      }
      finished.acquireUninterruptibly(parts);
      body = null;
      Throwable thrown = failure.get();
      if (thrown != null) {
        Job.<RuntimeException>rethrow(thrown);
      }
    }

    /** Kotlin and Scala throw checked exceptions undeclared, and expect them back unwrapped. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
      throw (T) thrown;
    }
  }
}
