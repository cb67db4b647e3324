package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;

class GuideTest {
  private static final MatchOptions ANYWHERE_NEAR =
      MatchOptions.nearest().guidedBy(Guide.window(5));

  /** How many pixels a train position lies outside the middle of a query's region. */
  private interface Offset {
    double of(double x, double y, double trainX, double trainY);
  }

  private static void check(int seed, Function<Float, Guide> shape, Offset offset) {
    Random random = new Random(seed * 7919L);
    Views views = new Views(seed, Descriptors.Type.values()[seed % 3], 100);
    Features query = views.next(60);
    Features train = views.next(200);
    Keypoints from = query.keypoints().orElseThrow();
    Keypoints to = train.keypoints().orElseThrow();
    float radius = seed == 0 ? 1000 : 3 + random.nextInt(20);
    boolean limited = random.nextBoolean();
    float growth = random.nextBoolean() ? 1 : 1.5f;
    Guide guide = shape.apply(radius).withGrowthPerOctave(growth);

    DirectSelection direct = new DirectSelection(query, List.of(train));
    direct.ratio = 0.8f;
    MatchOptions options =
        MatchOptions.ratio(0.8f).guidedBy(limited ? guide.withOctaves(1, 2) : guide);
    for (FiltersTest.Filter filter : FiltersTest.Filter.values()) {
      if (filter != FiltersTest.Filter.MAX_DISTANCE && random.nextInt(4) == 0) {
        options = filter.apply(options, direct);
      }
    }
    PairFilter filter = direct.allowed;
    direct.allowed =
        (q, image, row) ->
            filter.allows(q, image, row)
                && (!limited
                    || (to.octave(row) >= from.octave(q) - 1
                        && to.octave(row) <= from.octave(q) + 2))
                && offset.of(from.x(q), from.y(q), to.x(row), to.y(row))
                    <= radius * Math.pow(growth, from.octave(q));
    assertThat(Matcher.create().match(query, train, options))
        .as("seed %d", seed)
        .isNotEmpty()
        .isEqualTo(direct.matches());
  }

  private static double row(double[] matrix, int row, double x, double y) {
    return matrix[3 * row] * x + matrix[3 * row + 1] * y + matrix[3 * row + 2];
  }

  @Test
  void aWindowIsASquareWithItsEdge() {
    for (int seed = 0; seed < 30; seed++) {
      check(seed, Guide::window, (x, y, u, v) -> Math.max(Math.abs(u - x), Math.abs(v - y)));
    }
  }

  @Test
  void aHomographyGivesADisc() {
    double[] h = {-1.13, -0.1, 7.3, 0.09, -0.93, -4.1, 0.0007, -0.0011, -1};
    for (int seed = 0; seed < 30; seed++) {
      check(
          seed,
          radius -> Guide.homography(h, radius),
          (x, y, u, v) ->
              Math.hypot(
                  row(h, 0, x, y) / row(h, 2, x, y) - u, row(h, 1, x, y) / row(h, 2, x, y) - v));
    }
  }

  @Test
  void aFundamentalMatrixGivesABandAtAnyAngle() {
    double[][] matrices = {
      {0, 0, 0, 0, 0, -1, 0, 1, 0}, // level lines
      {0, 0, 1, 0, 0, 0, -1, 0, 0}, // upright lines
      {0, -1, 40.37, 1, 0, -55.71, -40.37, 55.71, 0} // lines through a point in the image
    };
    for (double[] f : matrices) {
      for (int seed = 0; seed < 12; seed++) {
        check(
            seed,
            band -> Guide.epipolar(f, band),
            (x, y, u, v) ->
                Math.abs(row(f, 0, x, y) * u + row(f, 1, x, y) * v + row(f, 2, x, y))
                    / Math.hypot(row(f, 0, x, y), row(f, 1, x, y)));
      }
    }
  }

  private static Features at(float[] values, float... xy) {
    return Features.of(
        Descriptors.ofFloats(values, 2 * values.length / xy.length), Keypoints.of(xy));
  }

  @Test
  void pointsWithoutAPlaceMatchNothing() {
    float nan = Float.NaN;
    Features query = at(new float[] {1, 1, 1}, nan, 0, 2, 2, 1e30f, 0);
    Features train = at(new float[] {1, 1, 3}, nan, 2, Float.POSITIVE_INFINITY, 0, 2, 2);
    Matcher matcher = Matcher.create();
    assertThat(matcher.match(query, train, ANYWHERE_NEAR)).containsExactly(new Match(1, 0, 2, 2));
    assertThat(matcher.match(query, at(new float[1], nan, nan), ANYWHERE_NEAR)).isEmpty();
    for (Guide guide :
        List.of(Guide.homography(new double[9], 5), Guide.epipolar(new double[9], 5))) {
      assertThat(matcher.match(query, train, MatchOptions.nearest().guidedBy(guide))).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"l2", "squared-l2", "l1", "cosine", "inner-product"})
  void aGuideThatAllowsAllChangesNothing(String metric) {
    Features query = at(new float[] {0, 0, 0.5f, -2, Float.NaN, 1}, new float[6]);
    Features train = at(new float[] {0, 0, -1, 2, Float.POSITIVE_INFINITY, 0}, new float[6]);
    Matcher matcher = Matcher.create("exact(metric=" + metric + ")");
    assertThat(matcher.match(query, train, ANYWHERE_NEAR))
        .isNotEmpty()
        .isEqualTo(matcher.match(query, train, MatchOptions.nearest()));
  }

  @Test
  void octavesAreFreeUnlessLimited() {
    Descriptors row = Descriptors.ofFloats(new float[1], 1);
    Features low = Features.of(row, Keypoints.of(new float[2], new float[1], new int[] {-1}));
    Features packed =
        Features.of(row, Keypoints.of(new float[2], new float[1], new int[] {Integer.MAX_VALUE}));
    assertThat(Matcher.create().match(low, packed, ANYWHERE_NEAR)).hasSize(1);
  }

  @Test
  void threadsDoNotChangeTheMatches() {
    Views views = new Views(1, Descriptors.Type.BITS, 3000);
    Features query = views.next(3000);
    Features train = views.next(3000);
    Matcher matcher = Matcher.create();
    matcher.setThreads(1);
    List<Match> alone = matcher.match(query, train, ANYWHERE_NEAR.mutual());
    matcher.setThreads(4);
    assertThat(matcher.match(query, train, ANYWHERE_NEAR.mutual())).isNotEmpty().isEqualTo(alone);
  }

  @Test
  void badGuidesAreRefused() {
    Features placed = at(new float[1], 0, 0);
    Matcher matcher = Matcher.create();
    assertThatIllegalArgumentException().isThrownBy(() -> Guide.window(0));
    assertThatIllegalArgumentException().isThrownBy(() -> Guide.window(1).withOctaves(-1, 0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Guide.homography(new double[6], 1))
        .withMessageContaining("6 values");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.match(placed, ANYWHERE_NEAR))
        .withMessageContaining("two images");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.match(placed, Features.of(placed.descriptors()), ANYWHERE_NEAR))
        .withMessageContaining("needs keypoints");
  }
}
