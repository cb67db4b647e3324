package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.testing.Samples;

/** Executors drop tasks in silence: on {@code shutdownNow()}, or under a discard policy. */
class DroppedMergeTest {
  private final Samples samples = new Samples(Descriptors.Type.BITS, 16, 1);
  private final List<Runnable> tasks = new ArrayList<>();
  private final Matcher map = Matcher.create("ivf");

  DroppedMergeTest() {
    map.setBackgroundTraining(tasks::add);
    map.add(samples.uniform(500));
  }

  private void search(int times) {
    for (int i = 0; i < times; i++) {
      assertThat(map.knn(samples.uniform(1), 2).count(0)).isEqualTo(2);
    }
  }

  @Test
  void anotherExecutorTakesOverAtOnce() {
    search(5);
    map.setBackgroundTraining(Runnable::run);
    search(1);
    assertThat(map.explain()).startsWith("ivf").doesNotContain("await");
  }

  @Test
  void theSameExecutorIsOfferedTheMergeAgain() {
    search(1);
    tasks.clear();
    search(1);
    tasks.remove(0).run();
    assertThat(map.explain()).startsWith("ivf").doesNotContain("await");
  }

  @Test
  void aBusyExecutorIsNotFloodedAndLateTasksDoNoHarm() {
    search(1000);
    assertThat(tasks).hasSize(10);
    tasks.forEach(Runnable::run);
    assertThat(map.explain()).containsOnlyOnce("on 500 rows").doesNotContain("await");
  }
}
