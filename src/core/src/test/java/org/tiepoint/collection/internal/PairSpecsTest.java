package org.tiepoint.collection.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.tiepoint.index.IndexSpec;

class PairSpecsTest {
  @Test
  void aPairCountsItsBuildInFull() {
    assertThat(PairSpecs.countingBuilds(IndexSpec.parse("auto(precision=0.95)")))
        .isEqualTo(IndexSpec.parse("auto(precision=0.95,build_weight=1)"));
  }

  @Test
  void aWeightThatWasGivenStands() {
    IndexSpec given = IndexSpec.parse("auto(build_weight=0.01)");
    assertThat(PairSpecs.countingBuilds(given)).isEqualTo(given);
  }
}
