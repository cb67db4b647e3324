package org.tiepoint.search.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Ranked;

class CollectorsTest {
  @Test
  void aRowOfferedTwiceIsNotItsOwnRival() {
    Collector two = Goal.nearest(2).collector(Metric.L1, 1);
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
        List.of(Goal.nearest(3).collector(Metric.L1, 1), Goal.within(30).collector(Metric.L1, 1))) {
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
    Steering steering = new Steering(Goal.passing(new RatioTest(0.8f)), Metric.L1, 3);
    Collector two = steering.collector();
    for (int query = 0; query < 3; query++) {
      two.offer(query, 0, 100);
      two.offer(query, 1, 105);
      assertThat(steering.amongPoints(query)).isEqualTo(80);
    }
    two.offer(1, 2, 70);
    two.offer(2, 2, 50);
    assertThat(steering.doubtful()).containsExactly(1);
  }

  /** Two rows this alike pass no ratio test, but only one goal says that such a test follows. */
  @Test
  void theGoalAndNotTheCountSaysWhetherASecondRowMatters() {
    Steering plain = new Steering(Goal.nearest(2), Metric.L1, 1);
    Steering forRatio = new Steering(Goal.TWO_FOR_ANY_RATIO, Metric.L1, 1);
    for (Steering steering : List.of(plain, forRatio)) {
      steering.collector().offer(0, 0, 100);
      steering.collector().offer(0, 1, 105);
    }
    assertThat(plain.amongPoints(0)).isEqualTo(105);
    assertThat(forRatio.amongPoints(0)).isEqualTo(100);
    forRatio.collector().offer(0, 2, 70);
    assertThat(forRatio.doubtful()).isEmpty();
  }
}
