package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;
import static org.tiepoint.testing.Samples.scaled;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Samples;

/**
 * Odd values in sets large enough for the default to index them. The widths make it choose a k-d
 * tree, or an inverted file on all the axes, or on the leading ones.
 */
@ParameterizedClass
@ValueSource(ints = {4, 24, 64})
class LargeSetsTest {
  private static final int ROWS = 2400;

  /** Brute force checks the first queries, which hold the odd values. */
  private static final int CHECKED = 60;

  private final int width;
  private final Samples samples;
  private final float[] train;
  private final float[] query;

  LargeSetsTest(int width) {
    this.width = width;
    this.samples = new Samples(Descriptors.Type.FLOAT, width, width);
    Descriptors rows = samples.clustered(ROWS);
    this.train = rows.toFloats();
    this.query = samples.near(rows, ROWS).toFloats();
  }

  /** Returns the neighbours that a pair call gives the checked queries. */
  private List<List<Match>> assertIndexedAndRight(Descriptors queries, Descriptors rows) {
    Descriptors first = samples.of(Arrays.copyOf(queries.toFloats(), CHECKED * width));
    BruteForce truth = new BruteForce(first, List.of(rows), Metric.L2);

    Matcher reused = holding(Matcher.create(), List.of(rows));
    assertThat(truth.checkNearest(reused.knn(first, 2, null), 2)).isGreaterThanOrEqualTo(0.95);
    float radius = truth.radiusHolding(4);
    assertThat(truth.checkWithin(reused.radius(first, radius, null), radius))
        .isGreaterThanOrEqualTo(0.98);
    assertThat(reused.explain()).doesNotStartWith("exact");

    Matcher pair = Matcher.create();
    assertThat(pair.explain(queries, rows)).doesNotStartWith("exact");
    List<List<Match>> found = lists(pair.knn(queries, rows, 2, null)).subList(0, CHECKED);
    assertThat(truth.checkNearest(found, 2)).isGreaterThanOrEqualTo(0.95);

    Set<Match> expected = ratioMatches(Matcher.create("exact"), queries, rows);
    Set<Match> matches = ratioMatches(pair, queries, rows);
    double right = (double) matches.stream().filter(expected::contains).count();
    assertThat(expected).hasSizeGreaterThan(ROWS / 4);
    assertThat(right / expected.size()).as("recall").isGreaterThanOrEqualTo(0.98);
    assertThat(right / matches.size()).as("precision").isGreaterThanOrEqualTo(0.98);
    return found;
  }

  private static Set<Match> ratioMatches(Matcher matcher, Descriptors queries, Descriptors rows) {
    return new HashSet<>(
        matcher.match(Features.of(queries), Features.of(rows), MatchOptions.ratio(0.8f)));
  }

  @Test
  void skipsRowsThatAreNotFiniteOrOverflow() {
    float[] poisons = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 1e30f, -1e25f};
    for (int row = 0; row < ROWS; row += 61) {
      train[row * width + row % width] = poisons[row % poisons.length];
    }
    for (int row = 0; row < poisons.length; row++) {
      query[row * width + (row + 1) % width] = poisons[row];
    }
    assertThat(assertIndexedAndRight(samples.of(query), samples.of(train)).subList(0, 3))
        .allMatch(List::isEmpty);
  }

  @Test
  void outliersAreFoundAndHideNothing() {
    for (int i = 0; i < 10 * width; i++) {
      int row = i / width;
      train[i] *= (float) Math.pow(-20, 1 + row);
      query[i] = train[i] * 1.001f;
    }
    assertThat(assertIndexedAndRight(samples.of(query), samples.of(train)).subList(0, 10))
        .allMatch(list -> list.get(0).row() == list.get(0).query());
  }

  @ParameterizedTest
  @CsvSource({"1e-17, 0", "1e15, 0", "1e-2, 1e4"})
  void searchesAtAnyScale(float factor, float offset) {
    assertIndexedAndRight(
        scaled(samples.of(query), factor, offset), scaled(samples.of(train), factor, offset));
  }
}
