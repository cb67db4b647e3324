package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.compat.internal.Matrices;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.model.Model;

/** Inputs that go wrong in OpenCV's own matchers, for both of ours. */
@Timeout(120)
public abstract class FaultSuite<M, D> extends SuiteBase<M, D> {
  protected FaultSuite(Adapter<M, D> adapter) {
    super(adapter);
  }

  @Test
  void byteSiftIsMeasuredByL2AndWideBitsByHamming() {
    byte[] small = new byte[20 * 128];
    new Random(1).nextBytes(small);
    for (int i = 0; i < small.length; i++) {
      small[i] = (byte) (i < 128 ? 0 : small[i] & 127);
    }
    M sift = adapter.binding().byteMatrix(20, 128, small);
    assertThat(knn(matcher("default"), sift, sift, 3))
        .isEqualTo(knn(adapter.bruteForce(L2, false), sift, sift, 3));
    M bits = bytes(20, 128, 1);
    assertThat(knn(matcher("default"), bits, bits, 3))
        .isEqualTo(knn(adapter.bruteForce(HAMMING, false), bits, bits, 3));
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void blankAndShortImagesKeepTheirNumbers(String index) {
    M first = floats(30, 8, 1);
    M single = floats(1, 8, 2);
    M last = floats(30, 8, 3);
    D matcher = matcher(index);
    adapter.call(matcher, "train");
    assertThat(knn(matcher, first, null, 2)).isEmpty();
    adapter.add(matcher, List.of(adapter.blank()));
    assertThat(adapter.call(matcher, "empty")).isEqualTo(false);
    assertThat(knn(matcher, first, null, 2)).hasSize(30).allMatch(List::isEmpty);
    adapter.add(matcher, List.of(first, adapter.zeros(0, 8, Binding.CV_32F), single, last));
    assertThat(knn(matcher, last, null, 2))
        .hasSize(30)
        .allSatisfy(
            row -> {
              assertThat(row).hasSize(2);
              assertThat(row.get(0))
                  .isEqualTo(new Match(row.get(0).query(), 4, row.get(0).query(), 0));
            });
    assertThat(adapter.match(matcher, single, null, List.of()))
        .containsExactly(new Match(0, 3, 0, 0));
    assertThat(adapter.trainDescriptors(matcher))
        .extracting(image -> adapter.binding().shape(image).rows())
        .containsExactly(0, 30, 0, 1, 30);
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void emptyAndShortTrainSets(String index) {
    D matcher = matcher(index);
    M query = floats(5, 8, 1);
    assertThat(knn(matcher, query, adapter.blank(), 2)).hasSize(5).allMatch(List::isEmpty);
    assertThat(adapter.match(matcher, query, adapter.blank(), List.of())).isEmpty();
    assertThat(adapter.ratio(matcher, query, adapter.blank(), 0.8f)).isEmpty();
    assertThat(knn(matcher, adapter.blank(), query, -1)).isEmpty();
    M noColumns = adapter.zeros(5, 0, Binding.CV_32F);
    assertThat(knn(matcher, noColumns, noColumns, 2)).isEmpty();
    assertThat(knn(matcher, query, floats(1, 8, 2), 2)).hasSize(5).allMatch(row -> row.size() == 1);
    assertThat(adapter.ratio(matcher, query, floats(1, 8, 2), 0.8f)).hasSize(5);
    assertThat(knn(matcher, query, floats(20, 8, 2), Integer.MAX_VALUE))
        .hasSize(5)
        .allMatch(row -> row.size() == 20);
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void viewsAndRepeatsGiveTheSameAnswer(String index) {
    M query = adapter.columns(floats(200, 40, 1), 3, 35);
    M train = adapter.columns(floats(2000, 40, 2), 5, 37);
    float[] all = values(200 * 40, 1);
    assertThat(Matrices.descriptors(adapter.binding(), query, "view").toFloats())
        .endsWith(Arrays.copyOfRange(all, 199 * 40 + 3, 199 * 40 + 35));
    assertThat(knn(matcher(index), query, train, 2))
        .isEqualTo(knn(matcher(index), copyOf(query), copyOf(train), 2));
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void clonesAndModelsStandAlone(String index, @TempDir Path folder) {
    M query = floats(40, 16, 1);
    M train = floats(600, 16, 2);
    D matcher = matcher(index);
    adapter.add(matcher, List.of(train));
    adapter.release(train);
    List<List<Match>> expected = knn(matcher, query, null, 2);
    D copy = adapter.copy(matcher, false);
    assertThat(adapter.call(adapter.copy(matcher, true), "empty")).isEqualTo(true);
    Model.saveModel(adapter.core(matcher), folder.resolve("a.tpm"));
    adapter.call(matcher, "clear");
    assertThat(knn(matcher, query, null, 2)).isEmpty();
    assertThat(knn(copy, query, null, 2)).hasSize(40).isEqualTo(expected);
    assertThat(knn(adapter.load(folder.resolve("a.tpm")), query, null, 2)).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void masksAreObeyed(String index) {
    M query = floats(5, 8, 1);
    M train = floats(900, 8, 2);
    List<M> masks = List.of(mask(5, 900, (q, t) -> q != 2 && t % 100 == q));
    assertThat(adapter.call(matcher(index), "isMaskSupported")).isEqualTo(true);
    assertThat(adapter.knn(matcher(index), query, train, 2, masks, false))
        .extracting(List::size)
        .containsExactly(2, 2, 0, 2, 2);
    assertThat(adapter.knn(matcher(index), query, train, 2, masks, true))
        .hasSize(4)
        .allMatch(row -> row.stream().allMatch(m -> m.row() % 100 == m.query()));
    List<M> views =
        List.of(adapter.columns(mask(5, 1000, (q, t) -> q != 2 && t % 100 == q), 100, 1000));
    assertThat(adapter.radius(matcher(index), query, train, Float.MAX_VALUE, views, true))
        .extracting(List::size)
        .containsExactly(9, 9, 9, 9);
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void badInputIsRefusedByName(String index) {
    D matcher = matcher(index);
    M query = floats(5, 64, 1);
    M train = floats(9, 64, 2);
    adapter.add(matcher, List.of(train));
    List<List<Match>> before = knn(matcher, query, null, 2);
    assertRefused(() -> knn(matcher, query, floats(9, 128, 2), 2), "64", "128");
    assertRefused(() -> knn(matcher, floats(9, 128, 2), null, 2), "64", "128");
    assertRefused(() -> knn(matcher, bytes(5, 64, 1), train, 2), "CV_8U", "CV_32F");
    assertRefused(() -> knn(matcher, adapter.zeros(5, 64, 6), train, 2), "CV_64F");
    assertRefused(() -> adapter.add(matcher, List.of(train, adapter.zeros(5, 64, 13))), "CV_32FC2");
    assertRefused(() -> knn(matcher, query, null, -1), "k", "-1");
    assertRefused(() -> knn(matcher, query, train, 0), "k", "0");
    assertRefused(() -> radius(matcher, query, train, Float.NaN), "radius", "NaN");
    assertRefused(() -> adapter.ratio(matcher, query, train, -2), "ratio", "-2");
    assertRefused(
        () -> adapter.match(matcher, query, train, List.of(mask(5, 1, (q, t) -> true))),
        "5x9",
        "5x1");
    assertRefused(
        () -> adapter.match(matcher, query, null, List.of(floats(5, 9, 1))), "CV_8U", "CV_32F");
    assertRefused(
        () -> adapter.match(matcher, query, null, List.of(adapter.blank(), adapter.blank())),
        "2 masks",
        "1 train");
    assertThatThrownBy(() -> knn(matcher, null, train, 2)).isInstanceOf(NullPointerException.class);
    assertThat(knn(matcher, query, null, 2)).isEqualTo(before);
    adapter.add(matcher, List.of(floats(9, 128, 2)));
    assertRefused(() -> knn(matcher, query, null, 2), "image 1", "64", "128");
    adapter.core(matcher).remove(1);
    assertThat(knn(matcher, query, null, 2)).isEqualTo(before);
  }

  @Test
  void badSettingsAreRefusedByName() {
    M rows = floats(5, 8, 1);
    assertRefused(
        () -> knn(adapter.bruteForce(HAMMING, false), rows, rows, 1), "Hamming", "CV_32F");
    assertRefused(() -> knn(adapter.bruteForce(99, false), rows, rows, 1), "normType", "99");
    assertRefused(() -> adapter.withIndex("kd-forest(trees=0)"), "trees", "0");
    assertRefused(() -> adapter.withIndex("kmeans-tree(branching=1)"), "branching", "1");
    assertRefused(() -> adapter.withIndex("octree"), "octree");
    assertRefused(() -> adapter.byName(null), "null");
    assertRefused(() -> adapter.byCode(7), "7");
    assertRefused(() -> adapter.load(Path.of("absent.tpm")), "absent.tpm");
  }

  @Test
  void limitsAreRefusedBeforeAllocating() {
    M many = bytes(20_000, 1, 1);
    assertRefused(() -> knn(matcher("default"), many, many, 20_000), "limit", "20000");
    M wide = adapter.zeros(1, 20_000, Binding.CV_32F);
    assertRefused(() -> knn(matcher("default"), wide, wide, 1), "16384", "20000");
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void nonFiniteRowsMatchNothing(String index) {
    float[] train = values(1000 * 8, 1);
    float[] query = Arrays.copyOf(train, 200 * 8);
    for (int row = 0; row < 1000; row += 100) {
      train[row * 8 + 3] = row % 200 == 0 ? -Float.NaN : Float.POSITIVE_INFINITY;
    }
    query[8] = Float.NaN;
    List<List<Match>> rows =
        new ArrayList<>(knn(matcher(index), floats(8, query), floats(8, train), 2));
    assertThat(rows.remove(1)).isEmpty();
    assertThat(rows)
        .hasSize(199)
        .allSatisfy(
            row -> {
              assertThat(row)
                  .hasSize(2)
                  .allMatch(match -> match.row() % 100 != 0 && Float.isFinite(match.distance()));
              assertThat(row.get(0).distance() == 0).isEqualTo(row.get(0).query() % 100 != 0);
            });
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void identicalRows(String index) {
    D matcher = matcher(index);
    int rows = index.equals("ivf") ? 5000 : 100_000;
    adapter.add(matcher, List.of(floats(12, new float[rows * 12])));
    assertThat(knn(matcher, floats(12, new float[36]), null, 2))
        .hasSize(3)
        .allMatch(row -> row.size() == 2 && row.get(0).row() != row.get(1).row());
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void radiusIsInclusiveAndUncapped(String index) {
    assertThat(
            radius(
                    matcher(index),
                    floats(2, new float[2]),
                    floats(2, new float[] {3, 0, 3, 4, 7, 0}),
                    5)
                .get(0))
        .containsExactly(new Match(0, 0, 0, 3), new Match(0, 0, 1, 5));
    assertThat(radius(matcher(index), floats(5, 16, 1), floats(500, 16, 2), 100))
        .hasSize(5)
        .allMatch(row -> row.size() >= 450);
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void bytesAreComparedByHamming(String index) {
    D matcher = matcherForBits(index);
    M query = bytes(20, 32, 1);
    for (M train : List.of(bytes(50, 32, 2), bytes(500, 32, 1))) {
      List<List<Match>> all = knn(adapter.nativeBruteForce(HAMMING, false), query, train, 500);
      assertThat(knn(matcher, query, train, 2))
          .hasSize(20)
          .allSatisfy(row -> assertThat(row).hasSize(2).isSubsetOf(all.get(row.get(0).query())));
    }
    assertThat(radius(matcher, query, bytes(1000, 32, 1), 20))
        .hasSize(20)
        .allMatch(row -> row.size() == 1 && row.get(0).distance() == 0);
  }

  @Test
  void moreRowsThanOpenCvTakes() {
    D matcher = adapter.bruteForce(HAMMING, false);
    M train = bytes(1 << 18, 8, 1);
    adapter.add(matcher, List.of(train));
    byte[] all = Matrices.descriptors(adapter.binding(), train, "train").toBytes();
    M last =
        adapter.binding().byteMatrix(1, 8, Arrays.copyOfRange(all, all.length - 8, all.length));
    assertThat(adapter.match(matcher, last, null, List.of()))
        .containsExactly(new Match(0, 0, (1 << 18) - 1, 0));
  }

  @ParameterizedTest
  @ValueSource(floats = {255, 256, -1, 0.5f, 1e-30f, 3e38f, Float.NaN, Float.NEGATIVE_INFINITY})
  void oneOddValueAmongWholeNumbersIsKept(float odd) {
    float[] values = new float[700 * 130];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (i % 251);
    }
    values[values.length - 2] = odd;
    M view = adapter.columns(floats(130, values), 1, 129);
    float[] copied = Matrices.descriptors(adapter.binding(), view, "view").toFloats();
    float[] expected = new float[700 * 128];
    for (int row = 0; row < 700; row++) {
      System.arraycopy(values, row * 130 + 1, expected, row * 128, 128);
    }
    assertThat(copied).isEqualTo(expected);
  }

  @Test
  void moreImagesThanOpenCvTakes() {
    D matcher = matcher("bf");
    adapter.add(matcher, Collections.nCopies(9000, floats(2, 4, 1)));
    M last = floats(1, 4, 100_000);
    adapter.add(matcher, List.of(last));
    assertThat(adapter.match(matcher, last, null, List.of()))
        .containsExactly(new Match(0, 9000, 0, 0));
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void threadsGetTheAnswersOfOneThread(String index) {
    D matcher = matcher(index);
    M query = floats(50, 16, 1);
    adapter.add(matcher, List.of(floats(1000, 16, 2)));
    D alone = adapter.copy(matcher, false);
    adapter.core(alone).setThreads(1);
    assertThat(
            IntStream.range(0, 8).parallel().mapToObj(i -> knn(matcher, query, null, 2)).toList())
        .containsOnly(knn(alone, query, null, 2));
  }

  @Test
  void crossCheckJoinsMasksCollectionsAndTheRatioTest() {
    M query = floats(1, new float[] {0, 1, 10, 20});
    M train = floats(1, new float[] {0.25f, 11, 21, 18.875f});
    D matcher = adapter.bruteForce(L2, true);
    assertRefused(() -> knn(matcher, query, train, 2), "cross-check", "ratioMatch");
    assertThat(adapter.match(matcher, query, train, List.of(mask(4, 4, (q, t) -> q != 0))))
        .extracting(Match::query)
        .containsExactly(1, 2, 3);
    assertThat(adapter.ratio(matcher, query, train, 0.8f))
        .extracting(Match::query)
        .containsExactly(0, 2);
    assertThat(adapter.match(matcher, query, adapter.blank(), List.of())).isEmpty();
    adapter.add(matcher, List.of(train, floats(1, new float[] {10})));
    assertThat(adapter.match(adapter.copy(matcher, false), query, null, List.of()))
        .containsExactly(new Match(0, 0, 0, 0.25f), new Match(2, 1, 0, 0), new Match(3, 0, 2, 1));
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void optionsJoinMasksWithOrWithoutKeypoints(String index) {
    M query = floats(1, new float[] {0, 10, 20});
    M train = floats(1, new float[] {0, 1, 10, 11, 20, 30});
    D matcher = matcher(index);
    MatchOptions near = MatchOptions.nearest().maxDistance(5);
    List<M> odd = List.of(mask(3, 6, (q, t) -> t % 2 == 1));
    assertThat(adapter.filtered(matcher, query, null, false, near, odd)).isEmpty();
    adapter.add(matcher, List.of(train));
    for (M pairOrAdded : Arrays.asList(train, null)) {
      for (boolean keypoints : List.of(false, true)) {
        assertThat(adapter.filtered(matcher, query, pairOrAdded, keypoints, near, List.of()))
            .extracting(Match::row)
            .containsExactly(0, 2, 4);
        assertThat(adapter.filtered(matcher, query, pairOrAdded, keypoints, near, odd))
            .containsExactly(new Match(0, 0, 1, 1), new Match(1, 0, 3, 1));
        MatchOptions filtered = near.filteredBy((q, image, row) -> row != 1);
        assertThat(adapter.filtered(matcher, query, pairOrAdded, keypoints, filtered, odd))
            .containsExactly(new Match(1, 0, 3, 1));
        List<M> narrow = List.of(mask(3, 5, (q, t) -> true));
        assertRefused(
            () -> adapter.filtered(matcher, query, pairOrAdded, keypoints, near, narrow), "3x6");
      }
    }
    assertRefused(
        () -> adapter.filtered(matcher, query, train, false, near.rotationHistogram(), List.of()),
        "keypoints");
  }

  @Test
  void descriptorsBecomeMatrices() {
    for (M matrix :
        List.of(floats(3, 5, 1), wholeFloats(3, 5, 9, 1), bytes(3, 5, 1), floats(0, 5, 1))) {
      Descriptors rows = Matrices.descriptors(adapter.binding(), matrix, "matrix");
      M back = adapter.matrix(rows);
      assertThat(adapter.binding().shape(back)).isEqualTo(adapter.binding().shape(matrix));
      assertThat(Matrices.descriptors(adapter.binding(), back, "copy").toFloats())
          .isEqualTo(rows.toFloats());
    }
  }

  @ParameterizedTest
  @MethodSource("indexes")
  void threadsMatchWhileOneAdds(String index) throws Exception {
    D matcher = matcher(index);
    M first = floats(200, 8, 0);
    adapter.add(matcher, List.of(first));
    Callable<Boolean> reader =
        () ->
            IntStream.range(0, 10)
                .allMatch(
                    round -> {
                      List<Match> found = adapter.match(matcher, first, null, List.of());
                      return found.size() == 200
                          && found.stream()
                                  .filter(m -> m.image() == 0 && m.row() == m.query())
                                  .count()
                              >= 198;
                    });
    ExecutorService pool = Executors.newFixedThreadPool(3);
    try {
      List<Future<Boolean>> readers = Stream.of(reader, reader, reader).map(pool::submit).toList();
      for (int round = 1; round <= 10; round++) {
        adapter.add(matcher, List.of(floats(100, 8, 1000L * round)));
        adapter.call(matcher, "train");
      }
      for (Future<Boolean> result : readers) {
        assertThat(result.get()).isTrue();
      }
    } finally {
      pool.shutdown();
    }
  }
}
