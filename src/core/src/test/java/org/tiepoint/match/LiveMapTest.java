package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.tiepoint.testing.Samples.lists;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tiepoint.data.Descriptors;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

/** A map that is matched while it changes. Merges are held still or run by hand, never timed. */
class LiveMapTest {
  private static final String SCANNED = "await training";

  private final Samples samples = new Samples(Descriptors.Type.BITS, 16, 1);
  private final Queue<Runnable> merges = new ArrayDeque<>();

  private static <T> Future<T> onAnotherThread(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private static void assertFinds(Matcher map, int image) {
    Descriptors row = map.image(image).orElseThrow().select(3).descriptors();
    assertThat(lists(map.knn(row, 1))).containsExactly(List.of(new Match(0, image, 3, 0)));
  }

  private static int indexedRows(Matcher map) {
    int rows = 0;
    for (String line : map.explain().lines().filter(line -> !line.contains(SCANNED)).toList()) {
      rows +=
          line.contains(" rows: ")
              ? Integer.parseInt(line.replaceAll(".*? on (\\d+) rows: .*", "$1"))
              : 0;
    }
    return rows;
  }

  @Test
  @Timeout(60)
  void whileOneThreadTrainsOthersMatchAndChangeTheMap() throws Exception {
    Matcher map = Matcher.create("ivf");
    map.add(samples.uniform(500));
    map.train();
    Thread caller = Thread.currentThread();
    Semaphore held = new Semaphore(0);
    CountDownLatch go = new CountDownLatch(1);
    map.setExecutor(
        task -> {
          if (!Thread.currentThread().equals(caller)) {
            held.release();
            assertThatCode(go::await).doesNotThrowAnyException();
          }
        },
        2);
    Descriptors more = samples.uniform(6000);
    Future<?> mapping =
        onAnotherThread(
            () -> {
              map.add(more);
              map.train();
              return map;
            });
    held.acquire();
    assertFinds(map, 1);
    assertThat(map.rank(more.select(new int[] {0, 1, 2}), 1).get(0).image()).isEqualTo(1);
    map.remove(0);
    assertFinds(map, map.add(samples.uniform(10)));
    assertThat(indexedRows(map)).isZero();
    go.countDown();
    mapping.get();
    assertThat(map.knn(samples.uniform(1), Integer.MAX_VALUE).count(0)).isEqualTo(6010);
    assertThat(indexedRows(map)).isEqualTo(6010);
  }

  @Test
  void aMatchTrainsWhicheverThreadMadeTheChange() throws Exception {
    Matcher map = Matcher.create("ivf");
    map.add(samples.uniform(100));
    map.train();
    Descriptors more = samples.uniform(5000);
    assertFinds(map, onAnotherThread(() -> map.add(more)).get());
    assertThat(indexedRows(map)).isEqualTo(5100);
  }

  @Test
  void explainNeitherTrainsNorTunes() {
    Matcher map = Matcher.create("auto(precision=1)");
    map.add(samples.uniform(100));
    assertThat(map.explain()).startsWith("100 rows await training");
    assertThat(map.tuning()).isEmpty();
    map.setBackgroundTraining(merges::add);
    assertThat(map.explain()).contains(SCANNED);
    assertThat(merges).isEmpty();
  }

  @Test
  void autoTunesInTheBackground() {
    Matcher map = Matcher.create("auto(precision=1)");
    map.setBackgroundTraining(merges::add);
    assertFinds(map, map.add(samples.uniform(100)));
    assertThat(map.tuning()).isEmpty();
    merges.remove().run();
    assertThat(map.tuning()).isPresent();
  }

  @Test
  @Timeout(60)
  void itsOwnThreadsFinishTheTraining() throws InterruptedException {
    Matcher map = Matcher.create();
    map.setBackgroundTraining(true);
    map.add(samples.uniform(100));
    while (map.explain().contains(SCANNED)) {
      assertFinds(map, 0);
      Thread.sleep(1);
    }
    assertThat(indexedRows(map)).isEqualTo(100);
  }

  @Test
  void aClosedExecutorLeavesTheMergeToTheCaller() {
    Matcher map = Matcher.create();
    map.setBackgroundTraining(
        merge -> {
          throw new RejectedExecutionException();
        });
    assertFinds(map, map.add(samples.uniform(100)));
    assertThat(indexedRows(map)).isEqualTo(100);
  }

  @Test
  void aMergeThatFailsIsReportedByTheNextMatch() {
    Matcher map = Matcher.create("ivf-pq");
    map.setBackgroundTraining(Runnable::run);
    assertFinds(map, map.add(samples.uniform(100)));
    assertThatIllegalStateException()
        .isThrownBy(() -> assertFinds(map, 0))
        .withMessageContaining("ivf-pq")
        .withCauseInstanceOf(IllegalArgumentException.class);
  }

  /** Merges end late and in any order, among all kinds of change. */
  @Property(tries = 60, seed = "1")
  void everyOrderOfMergesGivesTheRowsOfThePresentImages(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Runnable> waiting = new ArrayList<>();
    Matcher map = Matcher.create("exact");
    Matcher reference = Matcher.create("exact");
    map.setBackgroundTraining(waiting::add);
    Descriptors query = samples.uniform(2);
    for (int step = 0; step < 120; step++) {
      int action = random.nextInt(40);
      int number = random.nextInt(Math.max(1, map.imageCount()));
      if (action < 18) {
        Descriptors image = samples.uniform(random.nextInt(1 << random.nextInt(9)));
        assertThat(map.add(image)).isEqualTo(reference.add(image));
      } else if (action < 28 && map.imageCount() > 0 && !map.isRemoved(number)) {
        map.remove(number);
        reference.remove(number);
      } else if (action < 38 && !waiting.isEmpty()) {
        waiting.remove(random.nextInt(waiting.size())).run();
      } else if (action == 38) {
        map.train();
      } else if (action == 39 && random.nextBoolean()) {
        map.clear();
        reference.clear();
      }
      if (random.nextBoolean()) {
        assertThat(lists(map.knn(query, 300))).isEqualTo(lists(reference.knn(query, 300)));
      }
    }
  }

  private long bytesAllocatedByFrames(Matcher map, Features frame) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 100; i++) {
      int number = map.add(frame);
      if (i >= 20) {
        map.remove(number - 20);
      }
      assertThat(map.match(frame, MatchOptions.nearest())).hasSize(10);
      assertThat(map.rank(frame.descriptors(), 5)).isNotEmpty();
    }
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  @Test
  void pastRemovalsCostNeitherFramesNorModels() {
    Features frame = Features.of(samples.uniform(10));
    Matcher young = Matcher.create();
    Matcher old = Matcher.create();
    for (int i = 0; i < 300_000; i++) {
      old.remove(old.add(frame));
    }
    long atFirst = bytesAllocatedByFrames(young, frame);
    assertThat(bytesAllocatedByFrames(old, frame)).isLessThan(2 * atFirst);
    assertThat(Models.bytes(old)).hasSameSizeAs(Models.bytes(young));
    assertThat(Models.read(Models.bytes(old)).add(frame)).isEqualTo(300_100);
  }
}
