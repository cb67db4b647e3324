package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.testing.Agreement.assertNearlyEqual;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.testing.Samples;
import org.tiepoint.testing.Terrain;

/** The images of {@code matchPairs} share the axes and cells of the first, if those suit them. */
class SharedCellsTest {
  private static final int ROWS = 2500;

  private static Map<ImagePair, List<Match>> matchAll(
      String spec, int threads, List<Descriptors> images, MatchOptions options) {
    Matcher matcher = Matcher.create(spec);
    matcher.setThreads(threads);
    Map<ImagePair, List<Match>> results = new LinkedHashMap<>();
    matcher.matchPairs(
        image -> Features.of(images.get(image)),
        ImagePairs.exhaustive(images.size()),
        options,
        results::put);
    return results;
  }

  private static void assertAgreesWithExactSearch(List<Descriptors> images) {
    MatchOptions options = MatchOptions.ratio(0.8f).mutual();
    Map<ImagePair, List<Match>> found = matchAll("default", 1, images, options);
    Map<ImagePair, List<Match>> truth = matchAll("exact", 2, images, options);
    assertThat(truth.get(new ImagePair(1, 2))).hasSizeGreaterThan(100);
    truth.forEach((pair, matches) -> assertNearlyEqual(found.get(pair), matches, "of " + pair));
    assertThat(matchAll("default", 3, images, options)).isEqualTo(found);
  }

  @ParameterizedTest
  @EnumSource
  void imagesOfOneScene(Descriptors.Type type) {
    Terrain.Sets first = Terrain.SCENES.draw(type, ROWS + 300, ROWS, 1);
    Terrain.Sets second = Terrain.SCENES.draw(type, ROWS + 100, ROWS, 1);
    assertAgreesWithExactSearch(List.of(first.train(), first.query(), second.query()));
  }

  @ParameterizedTest
  @EnumSource(names = {"SCENES", "PADDED", "FAR_CLUSTERS", "PATTERNS", "TWO_SCALES"})
  void aFirstImageUnlikeTheOthersCostsNoMatches(Terrain terrain) {
    Descriptors first = terrain.draw(Descriptors.Type.FLOAT, 1, ROWS, 2).train();
    Terrain.Sets others = Terrain.SCENES.draw(Descriptors.Type.FLOAT, ROWS, ROWS, 1);
    assertAgreesWithExactSearch(List.of(first, others.query(), others.train()));
  }

  @Test
  void norDoesOneOfAnotherScaleOrWithNoRows() {
    Terrain.Sets sets = Terrain.SCENES.draw(Descriptors.Type.FLOAT, ROWS, ROWS, 1);
    for (Descriptors first :
        List.of(
            Samples.scaled(sets.train(), 1e-3f, 0),
            Samples.scaled(sets.train(), 30, 0),
            sets.train().select(new int[0]))) {
      assertAgreesWithExactSearch(List.of(first, sets.query(), sets.train()));
    }
  }
}
