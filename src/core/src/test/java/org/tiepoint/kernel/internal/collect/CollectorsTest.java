package org.tiepoint.kernel.internal.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ranked;

class CollectorsTest {
  @Test
  void aRowOfferedTwiceIsNotItsOwnRival() {
    Collector two = Collector.nearest(Metric.L1, 1, 2);
    two.offer(0, 7, 10);
    two.offer(0, 7, 10);
    assertThat(two.count(0)).isOne();
    two.offer(0, 3, 50);
    two.offer(0, 7, 10);
    two.offer(0, 3, 50);
    assertThat(two.get(0, 0)).isEqualTo(Ranked.pack(10, 7));
    assertThat(two.get(0, 1)).isEqualTo(Ranked.pack(50, 3));
  }

  @Test
  void forgottenRowsMayBeOfferedAgainAndOthersStay() {
    for (Collector found :
        List.of(Collector.nearest(Metric.L1, 1, 3), Collector.within(Metric.L1, 1, 30))) {
      found.offer(0, 1, 20);
      found.offer(0, 11, 10);
      found.offer(0, 12, 40);
      found.forget(0, 10, 20);
      found.offer(0, 11, 10);
      found.offer(0, 12, 40);
      found.offer(0, 13, 30);
      found.sorted();
      assertThat(IntStream.range(0, found.count(0)).map(rank -> Ranked.id(found.get(0, rank))))
          .containsExactly(11, 1, 13);
    }
  }

  @Test
  void onlyAQueryThatMayHaveSkippedARivalIsDoubtful() {
    Collector two = Collector.nearest(Metric.L1, 3, 2);
    RatioPruning pruning = RatioPruning.known(two, new RatioTest(0.8f));
    for (int query = 0; query < 3; query++) {
      two.offer(query, 0, 100);
      two.offer(query, 1, 105);
      assertThat(pruning.sought(query)).isEqualTo(80);
    }
    two.offer(1, 2, 70);
    two.offer(2, 2, 50);
    assertThat(pruning.doubtful()).containsExactly(1);
  }

  @Test
  void aPlainSearchForTwoSeeksTheSecondRowOfEveryQuery() {
    Collector two = Collector.nearest(Metric.L1, 1, 2);
    RatioPruning pruning = RatioPruning.likely(two);
    two.offer(0, 0, 100);
    two.offer(0, 1, 105);
    assertThat(pruning.sought(0)).isEqualTo(105);
    two.offer(0, 2, 70);
    assertThat(pruning.doubtful()).isEmpty();
  }
}
