package org.tiepoint.collection.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.internal.MatcherAccess;

class JoinRowsTest {
  @Test
  void trainingMakesNoSecondCopy() {
    Matcher matcher = Matcher.create("exact");
    matcher.add(Descriptors.ofBytes(new byte[] {1, 2, 3, 4}, 2));
    matcher.add(Descriptors.ofBytes(new byte[0], 2));
    matcher.add(Descriptors.ofBytes(new byte[] {5, 6}, 2));
    ImageStore store = MatcherAccess.storeOf(matcher);
    store.joinRows();
    Rows joined = store.image(0).source();
    assertThat(joined.toBytes()).containsExactly(1, 2, 3, 4, 5, 6);
    matcher.train();
    assertThat(store.image(2).source()).isSameAs(joined);
    assertThat(matcher.image(2).orElseThrow().descriptors().toBytes()).containsExactly(5, 6);
  }
}
