package org.tiepoint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tiepoint.match.Match;

/** The recall and precision that the default promises. */
public final class Agreement {
  private Agreement() {}

  /** One miss is always forgiven, as there may be few matches. */
  public static void assertNearlyEqual(List<Match> found, List<Match> truth, String what) {
    Set<Match> both = new HashSet<>(found);
    both.retainAll(new HashSet<>(truth));
    assertThat(both.size() + 1.0).as("recall %s", what).isGreaterThanOrEqualTo(0.98 * truth.size());
    assertThat(both.size() + 1.0)
        .as("precision %s", what)
        .isGreaterThanOrEqualTo(0.98 * found.size());
  }
}
