package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.internal.MatcherAccess;
import org.tiepoint.testing.Samples;

/** Tuning makes a new spec each time, so the same object shows that none ran. */
class PairTuningTest {
  private final Matcher matcher = Matcher.create("auto(precision=1)");
  private final Samples samples = new Samples(Descriptors.Type.BITS, 4, 1);

  private IndexSpec specFor(Descriptors train, @Nullable Descriptors query) {
    return MatcherAccess.storeOf(matcher)
        .specForPair(Rows.of(train), query == null ? null : Rows.of(query), Workers.SERIAL);
  }

  @Test
  void largePairsOfOneKindTuneOnce() {
    Descriptors large = samples.uniform(10_000);
    IndexSpec winner = specFor(large, large);
    assertThat(winner.name()).isEqualTo("exact");
    assertThat(specFor(samples.uniform(12_000), large)).isSameAs(winner);
    assertThat(specFor(samples.uniform(100), null)).isSameAs(winner);
    assertThat(matcher.explain(large, samples.uniform(100))).contains("sooner than tuning");
  }

  @Test
  void anotherKindOrAFarLargerImageTunesAgain() {
    IndexSpec winner = specFor(samples.uniform(50), null);
    assertThat(specFor(samples.uniform(201), null)).isNotSameAs(winner);
    assertThat(specFor(new Samples(Descriptors.Type.BITS, 8, 1).uniform(50), null))
        .isNotSameAs(winner);
    assertThat(specFor(samples.uniform(200), null)).isSameAs(winner);
  }

  @Test
  void whatWasFoundOnTheCollectionServesManyPairs() {
    matcher.add(samples.uniform(50));
    IndexSpec winner = matcher.tune().spec();
    assertThat(specFor(samples.uniform(500), null)).isSameAs(winner);
  }
}
