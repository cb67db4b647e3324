package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/** Indexes skip rows that cannot change a ratio test. */
@ParameterizedClass
@ValueSource(strings = {"default", "signs"})
class RatioSearchTest {
  private static final int WIDTH = 128;
  private static final int ROWS = 6000;

  private final Random random = new Random(1);
  private final float[] train = disturbed(new float[ROWS * WIDTH], () -> 1);
  private final float[] queries = disturbed(train, () -> 0.2 + 0.4 * random.nextDouble());

  private final String spec;

  RatioSearchTest(String spec) {
    this.spec = spec;
  }

  /** A few strong dimensions and a long tail of weak ones, as real descriptors have. */
  private float[] disturbed(float[] rows, DoubleSupplier strength) {
    float[] values = rows.clone();
    for (int at = 0; at < values.length; at += WIDTH) {
      double noise = strength.getAsDouble();
      for (int d = 0; d < WIDTH; d++) {
        values[at + d] += (float) (noise * random.nextGaussian() * (d < 6 ? 1 : 0.07));
      }
    }
    return values;
  }

  private static Features rows(float[] values, int from, int to) {
    return Features.of(
        Descriptors.ofFloats(Arrays.copyOfRange(values, from * WIDTH, to * WIDTH), WIDTH));
  }

  private static void assertNearlyEqual(List<Match> found, List<Match> truth) {
    Set<Match> both = new HashSet<>(found);
    both.retainAll(new HashSet<>(truth));
    assertThat(truth).hasSizeGreaterThan(200);
    assertThat((double) both.size() / truth.size()).as("recall").isGreaterThan(0.98);
    assertThat((double) both.size() / found.size()).as("precision").isGreaterThan(0.98);
  }

  @ParameterizedTest
  @ValueSource(floats = {0.6f, 0.8f, 0.95f, 1.5f})
  void agreesWithExactSearchAtAnyRatio(float ratio) {
    Features query = rows(queries, 0, ROWS);
    Features image = rows(train, 0, ROWS);
    Matcher matcher = Matcher.create(spec);
    assertThat(matcher.explain(query.descriptors(), image.descriptors()))
        .containsAnyOf("signs", "shortlist=0.");
    assertNearlyEqual(
        matcher.match(query, image, MatchOptions.ratio(ratio)),
        Matcher.create("exact").match(query, image, MatchOptions.ratio(ratio)));
  }

  @Test
  void findsRivalsInEveryPartOfAGrownCollection() {
    Matcher grown = Matcher.create(spec);
    Matcher exact = Matcher.create("exact");
    for (Matcher matcher : List.of(grown, exact)) {
      matcher.add(rows(train, 0, 5000));
      matcher.train();
      matcher.add(rows(train, 5000, ROWS));
      matcher.train();
    }
    assertThat(grown.explain()).contains("on 5000 rows", "on 1000 rows");
    MatchOptions options =
        MatchOptions.ratio(0.8f).filteredBy((query, image, row) -> (query + row) % 5 != 0);
    Features query = rows(queries, 0, ROWS);
    assertNearlyEqual(grown.match(query, options), exact.match(query, options));
  }

  @Test
  void matchesDoNotDependOnTheThreads() {
    Matcher one = Matcher.create(spec);
    Matcher many = Matcher.create(spec);
    one.setThreads(1);
    many.setThreads(40);
    Features query = rows(queries, 0, ROWS);
    Features image = rows(train, 0, ROWS);
    assertThat(many.match(query, image, MatchOptions.ratio(0.8f)))
        .isNotEmpty()
        .isEqualTo(one.match(query, image, MatchOptions.ratio(0.8f)));
  }
}
