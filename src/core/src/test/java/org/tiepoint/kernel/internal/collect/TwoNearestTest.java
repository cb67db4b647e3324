package org.tiepoint.kernel.internal.collect;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ranked;

class TwoNearestTest {
  @Test
  void aRowOfferedTwiceIsNotItsOwnRival() {
    Collector two = Collector.forRatioTest(Metric.L1, 1, 0.8f);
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
  void onlyAQueryThatMayHaveSkippedARivalIsDoubtful() {
    Collector two = Collector.forRatioTest(Metric.L1, 3, 0.8f);
    for (int query = 0; query < 3; query++) {
      two.offer(query, 0, 100);
      two.offer(query, 1, 105);
      assertThat(two.sought(query)).isEqualTo(80);
    }
    two.offer(1, 2, 70);
    two.offer(2, 2, 50);
    assertThat(two.doubtful()).containsExactly(1);
  }

  @Test
  void aPlainSearchForTwoSeeksTheSecondRowOfEveryQuery() {
    Collector two = Collector.twoNearest(Metric.L1, 1, 0.8f);
    two.offer(0, 0, 100);
    two.offer(0, 1, 105);
    assertThat(two.sought(0)).isGreaterThan(90);
    two.offer(0, 2, 70);
    assertThat(two.doubtful()).isEmpty();
  }
}
