package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.internal.select.LocalAffineFilter;
import org.tiepoint.testing.Models;

class LocallyAffineTest {
  private static final int COUNT = 900;
  private static final int RIGHT = 300;
  private static final MatchOptions FILTER = MatchOptions.nearest().locallyAffine();

  private final float[] from = new float[2 * COUNT];
  private final float[] to = new float[2 * COUNT];
  private final float[] rows = new float[8 * COUNT];
  private final float[] angles = new float[COUNT];

  /** Two surfaces move in different ways, and two matches in three land anywhere. */
  private void scatter(long seed, float unit) {
    Random random = new Random(seed);
    for (int i = 0; i < COUNT; i++) {
      float x = 800 * random.nextFloat();
      float y = 600 * random.nextFloat();
      from[2 * i] = unit * x;
      from[2 * i + 1] = unit * y;
      to[2 * i] =
          unit * (i >= RIGHT ? 800 * random.nextFloat() : x < 400 ? 0.8f * x + 0.1f * y : x);
      to[2 * i + 1] = unit * (i >= RIGHT ? 600 * random.nextFloat() : x < 400 ? y : 0.9f * y + 40);
      angles[i] = 360 * random.nextFloat();
    }
    for (int i = 0; i < rows.length; i++) {
      rows[i] = random.nextFloat();
    }
  }

  private Features features(Keypoints points) {
    return Features.of(Descriptors.ofFloats(rows, 8), points);
  }

  private List<Match> match(Keypoints first, Keypoints second) {
    return Matcher.create("exact").match(features(first), features(second), FILTER);
  }

  private Keypoints oriented(float[] xy, float[] diameters) {
    return Keypoints.of(xy, angles, new int[COUNT]).withDiameters(diameters);
  }

  @Property(tries = 8, seed = "1")
  void positionsAloneKeepTheRightMatchesInAnyUnit(@ForAll long seed, @ForAll boolean normalised) {
    scatter(seed, normalised ? 1 / 800f : 1);
    List<Match> kept = match(Keypoints.of(from), Keypoints.of(to));
    assertThat(kept.stream().filter(match -> match.query() < RIGHT)).hasSizeGreaterThan(285);
    assertThat(kept.stream().filter(match -> match.query() >= RIGHT)).hasSizeLessThan(6);
    assertThat(kept).extracting(Match::query).isSorted();
  }

  @Test
  void aMatchMustTurnAndGrowAsItsNeighboursDo() {
    scatter(1, 1);
    float[] diameters = new float[COUNT];
    Arrays.fill(diameters, 4);
    Keypoints first = oriented(from, diameters);
    assertThat(match(first, oriented(to, diameters))).extracting(Match::query).contains(0, 1, 2);
    angles[0] += 90;
    diameters[1] *= 3;
    angles[2] += 360;
    assertThat(match(first, oriented(to, diameters)))
        .extracting(Match::query)
        .doesNotContain(0, 1)
        .contains(2);
  }

  @Test
  void theOtherFormAddsToWhatTheRatioTestKeeps() {
    scatter(2, 1);
    Features first = features(Keypoints.of(from));
    Random random = new Random(2);
    for (int i = 0; i < rows.length; i++) {
      rows[i] += 0.15f * random.nextFloat();
    }
    Features second = features(Keypoints.of(to));
    Matcher matcher = Matcher.create("exact");
    MatchOptions strict = MatchOptions.ratio(0.5f);
    List<Match> both = new ArrayList<>(matcher.match(first, second, strict));
    int passing = both.size();
    both.addAll(matcher.match(first, second, FILTER));
    assertThat(matcher.match(first, second, strict.orLocallyAffine()))
        .hasSizeGreaterThan(passing + 50)
        .hasSameElementsAs(both);
  }

  @Test
  void pairsAndStoredImagesGiveTheSameAtAnyThreadCount() {
    scatter(3, 1);
    List<Features> images =
        List.of(features(Keypoints.of(from)), features(oriented(to, new float[COUNT])));
    List<Match> expected = Matcher.create("exact").match(images.get(0), images.get(1), FILTER);
    Matcher matcher = Matcher.create("exact");
    matcher.setThreads(3);
    List<Match> paired = new ArrayList<>();
    matcher.matchPairs(
        images::get, ImagePairs.exhaustive(2), FILTER, (pair, found) -> paired.addAll(found));
    matcher.add(images.get(1));
    assertThat(paired)
        .isNotEmpty()
        .isEqualTo(expected)
        .isEqualTo(matcher.match(images.get(0), FILTER));
  }

  @Test
  void aModelKeepsTheDiameters() {
    scatter(4, 1);
    Matcher matcher = Matcher.create("exact");
    matcher.add(features(oriented(to, angles)));
    Features loaded = Models.read(Models.bytes(matcher)).image(0).orElseThrow();
    assertThat(loaded.select(7).keypoints().orElseThrow().diameter(0)).isEqualTo(angles[7]);
  }

  @Test
  void manyMatchesOnOneSpotOrOnNoneAgreeOnNothing() {
    float[] xy = new float[200_000];
    Arrays.fill(xy, 0, 100_000, Float.NaN);
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < xy.length / 2; i++) {
      matches.add(new Match(i, 0, i, 0));
    }
    assertThat(LocalAffineFilter.agreeing(Keypoints.of(xy), Keypoints.of(xy), matches)).isEmpty();
  }

  @Test
  void itNeedsKeypoints() {
    Descriptors bare = Descriptors.ofFloats(rows, 8);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Matcher.create().match(bare, bare, FILTER))
        .withMessageContaining("the local affine filter needs keypoints");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Keypoints.of(from).withDiameters(new float[1]))
        .withMessageContaining("1 diameters for 900");
  }
}
