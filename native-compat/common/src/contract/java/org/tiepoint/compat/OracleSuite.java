package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withPrecision;
import static org.tiepoint.compat.Quality.ratioTest;
import static org.tiepoint.compat.Quality.shareIn;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.compat.internal.Matrices;
import org.tiepoint.match.Match;

/** Against real OpenCV's brute force, on real descriptors and on small tie-heavy ones. */
public abstract class OracleSuite<M, D> extends SuiteBase<M, D> {
  protected OracleSuite(Adapter<M, D> adapter) {
    super(adapter);
  }

  Stream<String> detectors() {
    return adapter.detectors().keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("detectors")
  void realDescriptors(String detector) {
    int norm = adapter.detectors().get(detector);
    M query = adapter.describe("leuvenA.jpg", detector);
    M train = adapter.describe("leuvenB.jpg", detector);
    // OpenCV is slow, so it gets only the first queries.
    M first =
        adapter.matrix(
            Matrices.descriptors(adapter.binding(), query, "query")
                .select(IntStream.range(0, 300).toArray()));
    List<List<Match>> expected = knn(adapter.nativeBruteForce(norm, false), first, train, 2);
    List<List<Match>> exact = knn(adapter.bruteForce(norm, false), query, train, 2);
    assertThat(exact).hasSizeGreaterThan(2500);
    assertThat(expected).hasSize(300);
    if (norm != L2 || detector.contains("sift")) {
      assertThat(exact.subList(0, 300)).isEqualTo(expected);
    }
    for (int q = 0; q < expected.size(); q++) {
      for (int rank = 0; rank < 2; rank++) {
        assertThat(exact.get(q).get(rank).distance())
            .isCloseTo(expected.get(q).get(rank).distance(), withPrecision(1e-5f));
      }
    }

    List<Match> truth = ratioTest(exact);
    assertThat(truth).hasSizeGreaterThan(100);
    assertThat(shareIn(ratioTest(expected), truth)).isEqualTo(1);
    assertThat(adapter.ratio(adapter.bruteForce(norm, false), query, train, 0.8f)).isEqualTo(truth);
    String metric = Quality.metricSetting(norm);
    D planned = adapter.withIndex("default(" + metric + ")");
    for (List<Match> found :
        List.of(
            adapter.ratio(planned, query, train, 0.8f), ratioTest(knn(planned, query, train, 2)))) {
      assertThat(shareIn(truth, found)).as("recall").isGreaterThanOrEqualTo(0.98);
      assertThat(shareIn(found, truth)).as("precision").isGreaterThanOrEqualTo(0.98);
    }
    if (detector.matches("sift|kaze|orb|brisk|akaze")) {
      String forest = norm == L2 ? "kd-forest" : "hc-forest";
      List<Match> found =
          adapter.ratio(
              adapter.withIndex(forest + "(trees=4,checks=512," + metric + ")"),
              query,
              train,
              0.8f);
      assertThat(shareIn(truth, found)).as(forest).isGreaterThanOrEqualTo(0.9);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {L1, L2, L2SQR, HAMMING, HAMMING2})
  void normsMasksAndCrossCheck(int norm) {
    for (int seed = 0; seed < 20; seed++) {
      boolean useBytes = norm >= HAMMING || seed % 2 == 0;
      int width = 1 + seed;
      M query = useBytes ? bytes(60, width, seed) : wholeFloats(60, width, 3, seed);
      M train = useBytes ? bytes(40, width, -seed - 1) : wholeFloats(40, width, 3, -seed - 1);
      List<M> masks =
          seed % 3 == 0 ? List.of() : List.of(mask(60, 40, (q, t) -> q != 7 && (q + t) % 3 != 0));
      D ours = adapter.bruteForce(norm, false);
      D real = adapter.nativeBruteForce(norm, false);
      for (boolean compact : List.of(false, true)) {
        assertThat(adapter.knn(ours, query, train, 3, masks, compact))
            .isEqualTo(adapter.knn(real, query, train, 3, masks, compact));
      }
      assertThat(adapter.match(ours, query, train, masks))
          .isEqualTo(adapter.match(real, query, train, masks));
      float radius = 1 + knn(real, query, train, 9).get(0).get(8).distance();
      Comparator<Match> order =
          Comparator.comparingDouble(Match::distance).thenComparingInt(Match::row);
      assertThat(adapter.radius(ours, query, train, radius, masks, false))
          .isEqualTo(
              adapter.radius(real, query, train, radius, masks, false).stream()
                  .map(row -> row.stream().sorted(order).toList())
                  .toList());
      assertThat(knn(adapter.bruteForce(norm, true), query, train, 1))
          .isEqualTo(knn(adapter.nativeBruteForce(norm, true), query, train, 1));
    }
  }

  @Test
  void collectionsWithMasks() {
    List<M> images =
        List.of(wholeFloats(30, 4, 3, 1), wholeFloats(20, 4, 3, 2), wholeFloats(25, 4, 3, 3));
    List<M> masks =
        List.of(mask(9, 30, (q, t) -> q < t), adapter.blank(), mask(9, 25, (q, t) -> t % 2 == 0));
    M query = wholeFloats(9, 4, 3, 4);
    D ours = adapter.bruteForce(L2, false);
    D real = adapter.nativeBruteForce(L2, false);
    adapter.add(ours, images);
    adapter.add(real, images);
    assertThat(adapter.knn(ours, query, null, 4, masks, false))
        .isEqualTo(adapter.knn(real, query, null, 4, masks, false));
    assertThat(adapter.match(ours, query, null, List.of()))
        .isEqualTo(adapter.match(real, query, null, List.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "BruteForce,2,4",
    "BruteForce-L1,3,2",
    "BruteForce-Hamming,4,6",
    "BruteForce-HammingLUT,5,6",
    "BruteForce-SL2,6,5",
    "BruteForce-Hamming(2),0,7",
    "FlannBased,1,6"
  })
  void namesAndCodes(String name, int code, int norm) {
    M query = bytes(20, 16, 1);
    M train = bytes(50, 16, 2);
    List<List<Match>> expected = knn(adapter.nativeBruteForce(norm, false), query, train, 2);
    assertThat(knn(adapter.byName(name), query, train, 2)).isEqualTo(expected);
    if (code > 0) {
      assertThat(knn(adapter.byCode(code), query, train, 2)).isEqualTo(expected);
    }
  }
}
