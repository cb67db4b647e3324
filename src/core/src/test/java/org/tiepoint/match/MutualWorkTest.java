package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.collection.internal.SingleImage;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.testing.Samples;

/** The search back costs about as much as the search forth. */
class MutualWorkTest {
  private static final MatchOptions MUTUAL = MatchOptions.nearest().mutual();

  private final Samples samples = new Samples(Descriptors.Type.FLOAT, 3, 1);

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "default; kd-forest",
        "kd-forest(trees=1,checks=-1); kd-forest",
        "exact; exact",
        "hnsw(ef=-1); exact"
      })
  void inFewDimensionsAnExactTreeSearchesBackToo(String spec, String back) {
    Descriptors query = samples.uniform(2000), train = samples.uniform(2000);
    Snapshot forth =
        SingleImage.forQueries(
            Features.of(train),
            Rows.of(query),
            Goal.nearest(1),
            IndexSpec.parse(spec),
            Workers.SERIAL);
    assertThat(forth.specForSearchingBack().name()).isEqualTo(back);

    Matcher exact = Matcher.create("exact");
    Neighbors nearestQuery = exact.knn(train, query, 1);
    List<Match> expected =
        exact.match(query, train, MatchOptions.nearest()).stream()
            .filter(match -> nearestQuery.row(match.row(), 0) == match.query())
            .toList();
    assertThat(Matcher.create(spec).match(query, train, MUTUAL)).isEqualTo(expected);
  }

  /** The queries all tie, so the filter is asked about every one in each search back. */
  @Test
  void aRowThatManyQueriesMatchSearchesBackOnce() {
    int queries = 3000;
    AtomicLong asked = new AtomicLong();
    List<Match> matches =
        Matcher.create()
            .match(
                Descriptors.ofFloats(new float[3 * queries], 3),
                samples.uniform(5),
                MUTUAL.filteredBy((query, image, row) -> asked.incrementAndGet() > 0));
    assertThat(matches).extracting(Match::query).containsExactly(0);
    assertThat(asked.get()).isLessThan(100L * queries);
  }
}
