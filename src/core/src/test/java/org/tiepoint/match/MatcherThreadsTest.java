package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.testing.Jvm;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

class MatcherThreadsTest {
  private final Samples samples = new Samples(Descriptors.Type.FLOAT, 16, 1);
  private final Descriptors train = samples.clustered(1000);
  private final Descriptors query = samples.clustered(500);
  private final ExecutorService pool = Executors.newFixedThreadPool(4);

  @AfterEach
  void stopThePool() {
    pool.shutdownNow();
  }

  @ParameterizedTest
  @FieldSource("org.tiepoint.index.internal.SpecTable#INDEXES")
  void threadsThatShareAMatcherGetTheAnswersOfOne(String spec) throws Exception {
    Neighbors expected = holding(Matcher.create(spec), List.of(train)).knn(query, 2, null);
    Matcher shared = holding(Matcher.create(spec), List.of(train));
    Callable<Neighbors> search = () -> shared.knn(query, 2, null);
    for (Future<Neighbors> found : pool.invokeAll(Collections.nCopies(6, search))) {
      assertThat(lists(found.get())).isEqualTo(lists(expected));
    }
  }

  /**
   * A window of images slides on, two at a time. Any one state is thus a run of whole images that
   * ends at an even count, and a search for every row shows which state it saw.
   */
  @ParameterizedTest
  @ValueSource(strings = {"default", "kd-forest", "ivf", "hnsw"})
  void eachCallSeesOneStateWhileImagesComeAndGo(String spec) throws Exception {
    Features image = Features.of(samples.clustered(20));
    Descriptors probe = samples.clustered(3);
    Matcher matcher = Matcher.create(spec);
    matcher.addAll(Collections.nCopies(6, image));
    AtomicBoolean done = new AtomicBoolean();
    Semaphore searches = new Semaphore(0);
    List<Future<?>> readers = new ArrayList<>();
    for (Callable<Matcher> view :
        List.<Callable<Matcher>>of(
            () -> matcher, matcher::copy, () -> Models.read(Models.bytes(matcher)))) {
      readers.add(
          pool.submit(
              () -> {
                try {
                  for (; !done.get(); searches.release()) {
                    assertOneWindow(view.call().knn(probe, Integer.MAX_VALUE, null));
                  }
                  return null;
                } finally {
                  searches.release(1000);
                }
              }));
    }
    for (int round = 0; round < 40; round++) {
      searches.drainPermits();
      matcher.addAll(List.of(image, image));
      matcher.remove(2 * round);
      matcher.train();
      matcher.remove(2 * round + 1);
      if (readers.stream().noneMatch(Future::isDone)) {
        searches.acquire();
      }
    }
    done.set(true);
    for (Future<?> reader : readers) {
      reader.get();
    }
  }

  private static void assertOneWindow(Neighbors found) {
    int[] seen = imagesOf(found, 0);
    int first = seen[0];
    int end = seen[seen.length - 1] + 1;
    assertThat(end).isEven().isBetween(first + 6, first + 8);
    for (int query = 0; query < found.queries(); query++) {
      assertThat(imagesOf(found, query))
          .isEqualTo(IntStream.range(20 * first, 20 * end).map(row -> row / 20).toArray());
    }
  }

  private static int[] imagesOf(Neighbors found, int query) {
    return IntStream.range(0, found.count(query))
        .map(rank -> found.image(query, rank))
        .sorted()
        .toArray();
  }

  private Set<Thread> threadsUsedBy(Matcher matcher) {
    Set<Thread> used = ConcurrentHashMap.newKeySet();
    matcher.knn(
        query,
        train,
        2,
        (q, image, row) -> {
          used.add(Thread.currentThread());
          return true;
        });
    return used;
  }

  @Test
  void oneThreadMeansTheCallers() {
    Matcher matcher = Matcher.create();
    matcher.setThreads(1);
    assertThat(threadsUsedBy(matcher)).containsExactly(Thread.currentThread());
    assertThat(threadsUsedBy(matcher.copy())).containsExactly(Thread.currentThread());
  }

  @Test
  void helpersComeFromTheGivenExecutor() {
    Set<Thread> allowed = ConcurrentHashMap.newKeySet();
    allowed.add(Thread.currentThread());
    AtomicInteger asked = new AtomicInteger();
    Matcher matcher = Matcher.create();
    matcher.setExecutor(
        task -> {
          asked.incrementAndGet();
          pool.execute(
              () -> {
                allowed.add(Thread.currentThread());
                task.run();
              });
        },
        3);
    assertThat(threadsUsedBy(matcher)).isSubsetOf(allowed);
    assertThat(asked).hasPositiveValue();
  }

  @Test
  void anExecutorThatNeverHelpsBlocksNothing() {
    Executor closed =
        task -> {
          throw new RejectedExecutionException();
        };
    Neighbors expected = Matcher.create("ivf").knn(query, train, 2, null);
    for (Executor executor : List.of(closed, task -> {}, Runnable::run)) {
      Matcher matcher = Matcher.create("ivf");
      matcher.setExecutor(executor, 4);
      assertThat(lists(matcher.knn(query, train, 2, null))).isEqualTo(lists(expected));
    }
  }

  @ParameterizedTest
  @FieldSource("org.tiepoint.index.internal.SpecTable#INDEXES")
  void aFilterThatThrowsFailsOnlyItsOwnCall(String spec) {
    Matcher matcher = holding(Matcher.create(spec), List.of(train));
    matcher.setExecutor(pool, 4);
    Neighbors expected = matcher.knn(query, 2, null);
    IllegalStateException failure = new IllegalStateException();
    PairFilter failing =
        (q, image, row) -> {
          if (q == 499) {
            throw failure;
          }
          return true;
        };
    assertThatThrownBy(() -> matcher.knn(query, 2, failing)).isSameAs(failure);
    assertThat(lists(matcher.knn(query, 2, null))).isEqualTo(lists(expected));
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void throwUndeclared(Throwable thrown) throws T {
    throw (T) thrown;
  }

  /** As a Kotlin or Scala filter can throw. The caller waits, so the helper does all the work. */
  @Test
  void aCheckedExceptionOnAHelperReachesTheCaller() {
    Matcher matcher = Matcher.create("exact");
    matcher.setExecutor(
        task -> CompletableFuture.runAsync(task, pool).exceptionally(e -> null).join(), 2);
    IOException failure = new IOException();
    Thread caller = Thread.currentThread();
    PairFilter failing =
        (q, image, row) -> {
          if (!Thread.currentThread().equals(caller)) {
            MatcherThreadsTest.<RuntimeException>throwUndeclared(failure);
          }
          return true;
        };
    assertThatThrownBy(() -> matcher.knn(query, train, 2, failing)).isSameAs(failure);
  }

  @Test
  void anInterruptedCallerGetsItsMatchesAndKeepsItsFlag() {
    Thread.currentThread().interrupt();
    try {
      assertThat(Matcher.create("ivf").knn(query, train, 2, null).count(499)).isEqualTo(2);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void aHundredThousandCallsLeakNoThreads() {
    Descriptors few = samples.clustered(2);
    int before = ManagementFactory.getThreadMXBean().getThreadCount();
    for (int call = 0; call < 100_000; call++) {
      Matcher.create().knn(call % 5000 == 0 ? query : few, call % 5000 == 0 ? train : few, 1, null);
    }
    assertThat(ManagementFactory.getThreadMXBean().getThreadCount())
        .isLessThanOrEqualTo(before + Runtime.getRuntime().availableProcessors());
  }

  /** Matches, then names the threads that would keep it from exiting. */
  static final class Program {
    private Program() {}

    public static void main(String[] args) {
      Descriptors rows = new Samples(Descriptors.Type.BITS, 32, 1).uniform(1000);
      Matcher matcher = holding(Matcher.create(), List.of(rows));
      matcher.knn(rows, 2, null);
      System.out.println(matcher.explain());
      System.out.println(
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !thread.isDaemon())
              .map(Thread::getName)
              .toList());
      System.exit(0);
    }
  }

  @Test
  void noThreadKeepsAProgramFromExiting() throws IOException {
    assertThat(
            Jvm.run(
                Program.class, "--add-modules=jdk.incubator.vector", "-XX:ActiveProcessorCount=4"))
        .contains("vector", "[main]")
        .doesNotContain("lacks");
  }

  @Test
  void systemPropertiesAreObeyedOrRefused() throws IOException {
    assertThat(
            Jvm.run(
                Program.class, "--add-modules=jdk.incubator.vector", "-Dtiepoint.kernels=plain"))
        .contains("plain kernels", "[main]");
    assertThat(Jvm.run(Program.class, "-Dtiepoint.kernels=fast"))
        .contains("IllegalArgumentException: -Dtiepoint.kernels", "'fast'");
    assertThat(Jvm.run(Program.class, "-Dtiepoint.threads=0"))
        .contains("IllegalArgumentException: -Dtiepoint.threads", "'0'");
  }
}
