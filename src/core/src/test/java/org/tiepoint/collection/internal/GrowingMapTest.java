package org.tiepoint.collection.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.testing.Samples.holding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.internal.MatcherAccess;
import org.tiepoint.testing.Samples;

/**
 * A map that gains a keyframe a round, and may lose an old one. Work is counted in rows indexed.
 */
class GrowingMapTest {
  private static final int ROUNDS = 100;
  private static final int KEYFRAME_ROWS = 100;

  private static List<Segment> segments(Matcher matcher) {
    return MatcherAccess.storeOf(matcher).trained(Workers.SERIAL).segments();
  }

  @ParameterizedTest
  @CsvSource({
    "default, BYTE, 0",
    "default, BITS, 0",
    "default, FLOAT, 3",
    "kd-forest, FLOAT, 0",
    "kd-forest, BYTE, 3",
    "hc-forest, BITS, 2"
  })
  void costsFewBuildsAndKeepsItsRecall(String spec, Descriptors.Type type, int roundsPerCull) {
    Samples samples = new Samples(type, 32, 1);
    Matcher map = Matcher.create(spec);
    List<Descriptors> live = new ArrayList<>();
    Set<BuiltIndex> built = Collections.newSetFromMap(new IdentityHashMap<>());
    int indexedRows = 0;
    DoubleSummaryStatistics recallLost = new DoubleSummaryStatistics();
    for (int round = 1; round <= ROUNDS; round++) {
      live.add(samples.clustered(KEYFRAME_ROWS));
      map.add(live.get(live.size() - 1));
      if (roundsPerCull > 0 && round % roundsPerCull == 0) {
        map.remove(round / roundsPerCull - 1);
        live.remove(0);
      }
      for (Segment segment : segments(map)) {
        indexedRows += built.add(segment.built()) ? segment.rows().rows() : 0;
        assertThat(segment.liveRows()).isGreaterThan(segment.rows().rows() / 2);
      }
      assertThat(segments(map)).hasSizeLessThanOrEqualTo(5);
      if (round % 33 == 0) {
        recallLost.accept(recallLostToAFreshIndex(map, live, samples));
      }
    }
    // A mean, as any two builds of the default differ by the samples that calibrate them.
    assertThat(recallLost.getAverage()).isLessThanOrEqualTo(0.02);
    assertThat(indexedRows).isLessThanOrEqualTo(15 * live.size() * KEYFRAME_ROWS);
  }

  private static double recallLostToAFreshIndex(
      Matcher map, List<Descriptors> live, Samples samples) {
    Descriptors query = Rows.concat(live.stream().map(Rows::of).toList());
    // Seen through so much noise that many matches barely pass the ratio test.
    for (int pass = 0; pass < 4; pass++) {
      query = samples.near(query, 1000);
    }
    Set<String> truth = ratioMatches(holding(Matcher.create("exact"), live), query);
    Set<String> fresh = ratioMatches(holding(Matcher.create(map.spec()), live), query);
    Set<String> grown = ratioMatches(map, query);
    fresh.retainAll(truth);
    grown.retainAll(truth);
    assertThat(truth).hasSizeGreaterThan(500);
    return (double) (fresh.size() - grown.size()) / truth.size();
  }

  /** Without image numbers, which differ once a map has been culled. */
  private static Set<String> ratioMatches(Matcher matcher, Descriptors query) {
    return matcher.match(Features.of(query), MatchOptions.ratio(0.8f)).stream()
        .map(match -> match.query() + " " + match.row() + " " + match.distance())
        .collect(Collectors.toCollection(HashSet::new));
  }

  @Test
  void trainingAgainBuildsNothing() {
    Samples samples = new Samples(Descriptors.Type.FLOAT, 8, 2);
    Matcher map = holding(Matcher.create("kd-forest"), List.of(samples.clustered(100)));
    BuiltIndex first = segments(map).get(0).built();
    map.add(samples.clustered(0));
    map.remove(map.add(samples.clustered(100)));
    assertThat(segments(map.copy())).singleElement().extracting(Segment::built).isSameAs(first);
  }

  @Test
  void anEmptiedMapTakesAnotherKindOfDescriptor() {
    Matcher map = Matcher.create();
    map.add(new Samples(Descriptors.Type.FLOAT, 8, 3).uniform(10));
    map.train();
    map.remove(0);
    map.add(Descriptors.ofBits(new byte[] {0b111}, 1));
    assertThat(Samples.lists(map.knn(Descriptors.ofBits(new byte[1], 1), 2, null)))
        .containsExactly(List.of(new Match(0, 1, 0, 3)));
  }

  /** OpenCV refuses 8,192 images. */
  @Test
  void holdsTensOfThousandsOfImages() {
    Matcher map = Matcher.create("exact");
    for (int image = 0; image < 30_000; image++) {
      map.add(Features.of(Descriptors.ofFloats(new float[] {(float) image, -1}, 1)));
    }
    assertThat(Samples.lists(map.knn(Descriptors.ofFloats(new float[] {29_998}, 1), 1, null)))
        .containsExactly(List.of(new Match(0, 29_998, 0, 0)));
  }
}
