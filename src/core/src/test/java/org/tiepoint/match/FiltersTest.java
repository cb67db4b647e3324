package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tiepoint.data.Descriptors;

class FiltersTest {
  private static final MatchOptions RATIO = MatchOptions.ratio(0.8f);

  enum Filter {
    MUTUAL,
    TWO_WAY_RATIO,
    MAX_DISTANCE,
    ONE_TO_ONE,
    BEST,
    ROTATION,
    FGINN,
    PER_IMAGE,
    PER_LANDMARK,
    PAIR_FILTER;

    /** Turns this filter on in both the reference and the options. */
    MatchOptions apply(MatchOptions options, DirectSelection direct) {
      direct.mutual |= this == MUTUAL || this == TWO_WAY_RATIO;
      direct.twoWayRatio |= this == TWO_WAY_RATIO;
      direct.oneToOne |= this == ONE_TO_ONE;
      direct.rotationHistogram |= this == ROTATION;
      direct.perImage |= this == PER_IMAGE;
      return switch (this) {
        case MUTUAL -> options.mutual();
        case TWO_WAY_RATIO -> options.twoWayRatio();
        case ONE_TO_ONE -> options.oneToOne();
        case ROTATION -> options.rotationHistogram();
        case PER_IMAGE -> options.ratioPerImage();
        case MAX_DISTANCE -> {
          direct.maxDistance = 4;
          yield options.maxDistance(direct.maxDistance);
        }
        case BEST -> {
          direct.best = 9;
          yield options.best(direct.best);
        }
        case FGINN -> {
          direct.rivalPixels = 5;
          yield options.fginn(direct.rivalPixels);
        }
        case PER_LANDMARK -> {
          direct.landmarks = (image, row) -> row % 4 - 1;
          yield options.ratioPerLandmark(direct.landmarks);
        }
        case PAIR_FILTER -> {
          direct.allowed = (q, image, row) -> (q + image + 2 * row) % 3 > 0;
          yield options.filteredBy(direct.allowed);
        }
      };
    }
  }

  /** Checks these filters against the reference, and returns the matches. */
  private static List<Match> check(Set<Filter> filters, int seed, int images, String spec) {
    Views views = new Views(seed, Descriptors.Type.values()[seed % 3], 50);
    Features query = views.next(60);
    List<Features> train = new ArrayList<>();
    Matcher matcher = Matcher.create(spec);
    for (int image = 0; image < images; image++) {
      train.add(views.next(50));
      matcher.add(train.get(image));
      matcher.train();
    }
    DirectSelection direct = new DirectSelection(query, train);
    direct.ratio = 0.8f;
    MatchOptions options = RATIO;
    for (Filter filter : filters) {
      options = filter.apply(options, direct);
    }
    List<Match> expected = direct.matches();
    assertThat(matcher.match(query, options)).as("%s, seed %d", filters, seed).isEqualTo(expected);
    if (images == 1) {
      assertThat(matcher.match(query, train.get(0), options)).isEqualTo(expected);
    }
    return expected;
  }

  @ParameterizedTest
  @EnumSource
  void eachFilterChangesTheMatchesAsTheReferenceDoes(Filter filter) {
    int images = filter == Filter.FGINN ? 1 : 3;
    for (int seed = 0; seed < 3; seed++) {
      assertThat(check(Set.of(filter), seed, images, "exact"))
          .isNotEmpty()
          .isNotEqualTo(check(Set.of(), seed, images, "exact"));
    }
  }

  @Test
  void filtersCombine() {
    Random random = new Random(1);
    for (int seed = 0; seed < 120; seed++) {
      Set<Filter> filters = EnumSet.allOf(Filter.class);
      filters.removeIf(filter -> random.nextInt(5) > 1);
      check(filters, seed, 1 + random.nextInt(3), seed % 2 == 0 ? "exact" : "hc-forest(checks=-1)");
    }
  }

  @ParameterizedTest
  @EnumSource
  void crossCheckNeedsNoRatio(Descriptors.Type type) {
    Views views = new Views(7, type, 50);
    Features query = views.next(60);
    Features train = views.next(50);
    DirectSelection direct = new DirectSelection(query, List.of(train));
    Matcher matcher = Matcher.create();
    assertThat(matcher.match(query, train, MatchOptions.nearest()))
        .hasSize(60)
        .isEqualTo(direct.matches());
    direct.mutual = true;
    assertThat(matcher.match(query, train, MatchOptions.nearest().mutual()))
        .isEqualTo(direct.matches());
  }

  @Test
  void removedImagesAreNeitherMatchesNorRivals() {
    Views views = new Views(3, Descriptors.Type.BITS, 50);
    Features query = views.next(60);
    List<Features> train = List.of(views.next(50), views.next(50), views.next(50));
    Matcher matcher = Matcher.create("exact");
    matcher.addAll(train);
    matcher.train();
    matcher.remove(1);
    DirectSelection direct = new DirectSelection(query, train);
    direct.ratio = 0.8f;
    direct.allowed = (q, image, row) -> image != 1;
    MatchOptions options = Filter.MUTUAL.apply(Filter.PER_IMAGE.apply(RATIO, direct), direct);
    assertThat(matcher.match(query, options)).isNotEmpty().isEqualTo(direct.matches());
  }

  private static Features rows(int width, float... values) {
    return Features.of(Descriptors.ofFloats(values, width));
  }

  @Test
  void theRatioTestIsStrictAndPassesWithoutARival() {
    Matcher matcher = Matcher.create();
    assertThat(matcher.match(rows(1, 0), rows(1, 1, 2), MatchOptions.ratio(0.5f))).isEmpty();
    assertThat(matcher.match(rows(1, 0), rows(1, 0, 0), RATIO)).isEmpty();
    assertThat(matcher.match(rows(1, 0), rows(1, 9), RATIO)).containsExactly(new Match(0, 0, 0, 9));
  }

  @Test
  void anglesDecideTheRatioAndTheCap() {
    Features query = rows(2, 5, 0);
    // At 0.927 and 1.571 radians, a ratio of 0.590; their chords have the ratio 0.632.
    Features train = rows(2, 0, 5, 3, 4);
    Matcher matcher = Matcher.create();
    MatchOptions options = MatchOptions.ratio(0.6f);
    assertThat(matcher.match(query, train, options)).isEmpty();
    assertThat(matcher.match(query, train, options.onAngles(5).maxDistance(0.93f)))
        .containsExactly(new Match(0, 0, 1, (float) Math.acos(0.6)));
    assertThat(matcher.match(query, train, options.onAngles(5).maxDistance(0.92f))).isEmpty();
  }

  @Test
  void cosineIgnoresLengthAndInnerProductDoesNot() {
    Features query = rows(2, 1, 0);
    Features train = rows(2, 0.1f, 0, 0.6f, 0.8f, 0, 0);
    assertThat(Matcher.create("exact(metric=cosine)").match(query, train, RATIO.mutual()))
        .containsExactly(new Match(0, 0, 0, 0));
    Matcher products = Matcher.create("exact(metric=inner-product)");
    assertThat(products.match(query, train, RATIO.mutual()))
        .containsExactly(new Match(0, 0, 1, 1 - 0.6f));
    Features longRows = rows(2, 2, 0, 3, 0);
    assertThat(products.match(rows(2, 1, 0, 2, 0), longRows, MatchOptions.nearest().mutual()))
        .containsExactly(new Match(1, 0, 1, -5));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> products.match(query, longRows, RATIO))
        .withMessageContaining("unit length");
  }

  /** The lengths are those of unit rows rounded to float32, float16 and bfloat16. */
  @Test
  void roundingBelowZeroCountsAsZeroInTheRatioTest() {
    Matcher products = Matcher.create("exact(metric=inner-product)");
    for (float length : new float[] {1.000001f, 1.0004f, 1.0039f}) {
      Features query = rows(2, length, 0, 0, length);
      Features train = rows(2, length, 0, length, 0, 0, length);
      assertThat(products.match(query, train, RATIO.twoWayRatio()))
          .containsExactly(new Match(1, 0, 2, 1 - length * length));
    }
  }

  @Test
  void rootSiftIsTheRootOfEachShare() {
    float[] expected = {0.6f, 0.8f, 0, 0};
    assertThat(Descriptors.ofFloats(new float[] {4.5f, 8, 0, 0}, 2).rootSift().toFloats())
        .containsExactly(expected, within(1e-6f));
    assertThat(Descriptors.ofBytes(new byte[] {90, (byte) 160, 0, 0}, 2).rootSift().toFloats())
        .containsExactly(expected, within(1e-6f));
  }

  @Test
  void missingKeypointsAreRefusedWhateverTheDescriptors() {
    Features bare = rows(1, 0, 100);
    Features placed = Features.of(bare.descriptors(), Keypoints.of(new float[4]));
    Matcher matcher = Matcher.create();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.match(placed, bare, RATIO.fginn(10)))
        .withMessageContaining("FGINN needs keypoints, but train image 0");
    MatchOptions keepsNothing = RATIO.maxDistance(-1).rotationHistogram();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.match(placed, bare, keepsNothing))
        .withMessageContaining("train image 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.match(bare, placed, keepsNothing))
        .withMessageContaining("the query has none");
  }

  @Test
  void badOptionsAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> MatchOptions.ratio(Float.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> RATIO.best(0));
    assertThatIllegalArgumentException().isThrownBy(() -> RATIO.fginn(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> RATIO.maxDistance(Float.NaN));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MatchOptions.nearest().twoWayRatio())
        .withMessageContaining("needs a ratio");
    Features bits = Features.of(Descriptors.ofBits(new byte[4], 2));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Matcher.create().match(bits, bits, RATIO.onAngles(512)))
        .withMessageContaining("hamming");
  }
}
