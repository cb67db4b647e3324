package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.testing.Agreement.assertNearlyEqual;
import static org.tiepoint.testing.Samples.holding;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.testing.Samples;
import org.tiepoint.testing.Terrain;

/** Whatever the planner chooses keeps the promise: 0.98 of the matches, 0.95 of the neighbours. */
class DefaultQualityTest {
  private static final int QUERIES = 600;

  /** The first sizes at which a trained matcher gets an index, and then the one for many rows. */
  private static final int NUMBERS = 600, FEW_NUMBERS = 1400, MANY = 49_153;

  private static final int BITS = KernelSet.CHOSEN.countsBitsFast() ? 3200 : 2400;
  private static final int NUMBERS_FOR_RATIO = 480;

  private static String assertKeepsThePromise(Terrain.Sets sets) {
    Descriptors query = sets.query();
    Matcher exact = holding(Matcher.create("exact"), List.of(sets.train()));
    Matcher planned = holding(Matcher.create(), List.of(sets.train()));
    Neighbors truth = exact.knn(query, 2), found = planned.knn(query, 2);
    assertThat(Samples.recall(found, truth)).as("nearest of two").isGreaterThanOrEqualTo(0.95);
    assertThat(Samples.recall(planned.knn(query, 1), truth))
        .as("nearest")
        .isGreaterThanOrEqualTo(0.95);
    for (float ratio : new float[] {0.6f, 0.8f, 0.95f}) {
      List<Match> expected = passing(truth, ratio);
      assertNearlyEqual(passing(found, ratio), expected, "of two neighbours at " + ratio);
      assertNearlyEqual(planned.match(query, MatchOptions.ratio(ratio)), expected, "at " + ratio);
    }
    return planned.explain();
  }

  private static List<Match> passing(Neighbors two, float ratio) {
    return Samples.lists(two).stream()
        .filter(list -> list.get(0).distance() < ratio * list.get(1).distance())
        .map(list -> list.get(0))
        .toList();
  }

  private static int firstIndexed(Descriptors.Type type) {
    return type == Descriptors.Type.BITS ? BITS : NUMBERS;
  }

  @Property(seed = "1", tries = 30)
  void atAnySize(
      @ForAll Terrain terrain,
      @ForAll Descriptors.Type type,
      @ForAll @IntRange(max = 5000) int moreRows,
      @ForAll long seed) {
    assertKeepsThePromise(terrain.draw(type, QUERIES, firstIndexed(type) + moreRows, seed));
  }

  @Property(generation = GenerationMode.EXHAUSTIVE)
  void onTheFewestRowsThatGetAnIndex(@ForAll Terrain terrain, @ForAll Descriptors.Type type) {
    assertKeepsThePromise(terrain.draw(type, QUERIES, firstIndexed(type), 1));
  }

  /** A pair gets an index sooner for a ratio test, and one with fewer axes for a strict test. */
  @Property(generation = GenerationMode.EXHAUSTIVE)
  void onTheSmallestPairsThatGetAnIndex(@ForAll Terrain terrain, @ForAll Descriptors.Type type) {
    int rows = type == Descriptors.Type.BITS ? firstIndexed(type) : NUMBERS_FOR_RATIO;
    Terrain.Sets sets = terrain.draw(type, rows, rows, 1);
    Neighbors truth = Matcher.create("exact").knn(sets.query(), sets.train(), 2);
    for (float ratio : new float[] {0.6f, 0.82f, 0.83f, 0.95f}) {
      assertNearlyEqual(
          Matcher.create().match(sets.query(), sets.train(), MatchOptions.ratio(ratio)),
          passing(truth, ratio),
          "at " + ratio);
    }
  }

  @Tag("slow")
  @Property(generation = GenerationMode.EXHAUSTIVE)
  void onEitherSideOfTheSizeForSigns(@ForAll Terrain terrain, @ForAll boolean past) {
    Descriptors.Type type = Descriptors.Type.values()[terrain.ordinal() % 3];
    String plan = assertKeepsThePromise(terrain.draw(type, QUERIES, past ? MANY : MANY - 1, 1));
    assertThat(plan).startsWith(past ? "ivf-signs" : "ivf(");
  }

  /** No query has a match here, and the nearest row is hardly nearer than the others. */
  @Property(seed = "1", tries = 25)
  void onNoiseWithAnySpectrum(
      @ForAll @IntRange(min = 9, max = 140) int width,
      @ForAll @IntRange(max = 8) int tenthsOfDecay) {
    float[] values = noise(QUERIES + 3000, width, tenthsOfDecay, new Random(width));
    Descriptors query = Descriptors.ofFloats(Arrays.copyOf(values, QUERIES * width), width);
    Descriptors train =
        Descriptors.ofFloats(Arrays.copyOfRange(values, QUERIES * width, values.length), width);
    Neighbors truth = Matcher.create("exact").knn(query, train, 1);
    assertThat(Samples.recall(Matcher.create().knn(query, train, 2), truth))
        .isGreaterThanOrEqualTo(0.95);
  }

  /** These matches lie further along the leading axes than the rows that rival them. */
  @Property(seed = "1", tries = 25)
  void whereMatchesDifferAsAnyTwoRowsDo(
      @ForAll @IntRange(min = 9, max = 140) int width,
      @ForAll @IntRange(max = 8) int tenthsOfDecay) {
    Random random = new Random(width);
    float[] train = noise(3000, width, tenthsOfDecay, random);
    float[] query = noise(3000, width, tenthsOfDecay, random);
    for (int i = 0; i < query.length; i++) {
      query[i] = train[i] + query[i] * (2 + i / width % 9) * 0.1f;
    }
    assertKeepsThePromise(
        new Terrain.Sets(Descriptors.ofFloats(query, width), Descriptors.ofFloats(train, width)));
  }

  private static float[] noise(int rows, int width, int tenthsOfDecay, Random random) {
    float[] values = new float[rows * width];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (random.nextGaussian() * Math.pow(1 + i % width, -0.1 * tenthsOfDecay));
    }
    return values;
  }

  @Test
  void bitsGetAnIndexFromThatSize() {
    Samples samples = new Samples(Descriptors.Type.BITS, 32, 1);
    Matcher matcher = Matcher.create();
    Descriptors query = samples.uniform(BITS);
    assertThat(matcher.explain(query, samples.uniform(BITS - 1))).startsWith("exact");
    assertThat(matcher.explain(query, samples.uniform(BITS))).startsWith("ivf");
  }

  @ParameterizedTest
  @CsvSource({"FLOAT, 64, " + NUMBERS, "BYTE, 9, " + NUMBERS, "FLOAT, 8, " + FEW_NUMBERS})
  void theseAreTheSizesAtWhichTheChoiceChanges(Descriptors.Type type, int width, int rows) {
    Samples samples = new Samples(type, width, 1);
    Descriptors query = samples.uniform(QUERIES);
    assertThat(assertKeepsThePromise(new Terrain.Sets(query, samples.uniform(rows - 1))))
        .startsWith("exact");
    assertThat(assertKeepsThePromise(new Terrain.Sets(query, samples.uniform(rows))))
        .doesNotStartWith("exact");
  }
}
