package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.collection.internal.ImageStore;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.internal.pairs.PairRunner;

class ImagePairsTest {
  private static final MatchOptions OPTIONS = MatchOptions.ratio(0.8f).twoWayRatio();

  private final Views views = new Views(5, Descriptors.Type.BYTE, 40);
  private final List<Features> images = Stream.generate(() -> views.next(30)).limit(12).toList();
  private final List<Integer> loads = new ArrayList<>();

  private Features load(int image) {
    loads.add(image);
    return images.get(image);
  }

  private static List<ImagePair> within(int images, int apart) {
    List<ImagePair> pairs = new ArrayList<>();
    for (int a = 0; a < images; a++) {
      for (int b = a + 1; b < images && b - a <= apart; b++) {
        pairs.add(new ImagePair(a, b));
      }
    }
    return pairs;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 32, 33, 70})
  void everyPairComesOnce(int count) {
    assertThat(ImagePairs.exhaustive(count)).containsExactlyInAnyOrderElementsOf(within(count, 99));
    assertThat(ImagePairs.sequential(count, 3)).containsExactlyElementsOf(within(count, 3));
  }

  @Test
  void pairsAreMadeOnDemand() {
    ImagePair first = new ImagePair(0, 1);
    assertThat(ImagePairs.exhaustive(Integer.MAX_VALUE).iterator().next()).isEqualTo(first);
    assertThat(ImagePairs.sequential(Integer.MAX_VALUE, 5).iterator().next()).isEqualTo(first);
  }

  @Test
  void likelyPairsShowTheSameScene() {
    IntFunction<Views> scene = seed -> new Views(seed, Descriptors.Type.BITS, 100);
    List<Views> scenes = List.of(scene.apply(1), scene.apply(2), scene.apply(3));
    List<Features> photos = new ArrayList<>();
    for (int photo = 0; photo < 6; photo++) {
      photos.add(scenes.get(photo % 3).next(80));
    }
    assertThat(ImagePairs.likely(6, photos::get, 1, Matcher.create()))
        .containsExactly(new ImagePair(0, 3), new ImagePair(1, 4), new ImagePair(2, 5));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void resultsComeInOrderAndImagesLoadOnce(int threads) {
    Matcher matcher = Matcher.create();
    matcher.setThreads(threads);
    Thread caller = Thread.currentThread();
    Map<ImagePair, List<Match>> results = new LinkedHashMap<>();
    matcher.matchPairs(
        this::load,
        ImagePairs.exhaustive(12),
        OPTIONS,
        (pair, matches) -> {
          assertThat(Thread.currentThread()).isSameAs(caller);
          results.put(pair, matches);
        });
    assertThat(loads).hasSize(12).doesNotHaveDuplicates();
    assertThat(results.keySet()).containsExactlyElementsOf(ImagePairs.exhaustive(12));
    results.forEach(this::checkAgainstTheReference);
  }

  private void checkAgainstTheReference(ImagePair pair, List<Match> matches) {
    DirectSelection direct =
        new DirectSelection(images.get(pair.query()), List.of(images.get(pair.train())));
    direct.ratio = 0.8f;
    direct.mutual = true;
    direct.twoWayRatio = true;
    assertThat(matches).isNotEmpty().isEqualTo(direct.matches());
  }

  private PairRunner withCacheOf(long bytes, int threads) {
    return new PairRunner(
        this::load,
        new ImageStore(IndexSpec.planned()),
        OPTIONS.criteria(),
        Workers.of(threads),
        bytes);
  }

  @Test
  void aFullCacheLoadsImagesAgain() {
    withCacheOf(20_000, 1).run(ImagePairs.exhaustive(12), this::checkAgainstTheReference);
    assertThat(loads).hasSizeGreaterThan(12);
  }

  /** An image counts for 4 to 20 kB, so at most five fit; a pair is loaded even if none does. */
  @ParameterizedTest
  @ValueSource(ints = {0, 20_000})
  void noMoreImagesAreInUseThanFitTheCache(int bytes) {
    List<ImagePair> done = new ArrayList<>();
    withCacheOf(bytes, 16)
        .run(
            ImagePairs.sequential(12, 1),
            (pair, matches) -> {
              assertThat(loads.size() - done.size()).isLessThanOrEqualTo(bytes == 0 ? 2 : 5);
              done.add(pair);
            });
    assertThat(done).isEqualTo(within(12, 1));
    assertThat(loads).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void anInterruptEndsTheRunAndStaysSet(int threads) {
    Matcher matcher = Matcher.create();
    matcher.setThreads(threads);
    List<ImagePair> done = new ArrayList<>();
    try {
      assertThatThrownBy(
              () ->
                  matcher.matchPairs(
                      this::load,
                      ImagePairs.exhaustive(12),
                      OPTIONS,
                      (pair, matches) -> {
                        done.add(pair);
                        Thread.currentThread().interrupt();
                      }))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(done).hasSize(1);
  }

  @Test
  void resultsComeBeforeLaterImagesAreLoaded() {
    Matcher matcher = Matcher.create();
    matcher.setThreads(1);
    List<Integer> loadsAtResult = new ArrayList<>();
    matcher.matchPairs(
        this::load,
        ImagePairs.sequential(12, 1),
        OPTIONS,
        (pair, matches) -> loadsAtResult.add(loads.size()));
    assertThat(loadsAtResult.get(0)).isLessThan(12);
  }

  @Test
  void guidesServeEveryPair() {
    MatchOptions guided = OPTIONS.guidedBy(Guide.window(10));
    Matcher matcher = Matcher.create("kd-forest(metric=l1)");
    List<List<Match>> results = new ArrayList<>();
    matcher.matchPairs(
        this::load, List.of(new ImagePair(3, 1)), guided, (pair, matches) -> results.add(matches));
    assertThat(results).containsExactly(matcher.match(images.get(3), images.get(1), guided));
  }

  @Test
  void anEmptyImageMatchesNothingAndAForeignOneIsNamed() {
    List<Features> odd =
        List.of(
            images.get(0),
            views.next(0),
            Features.of(Descriptors.ofBytes(new byte[3], 3)).named("narrow.png"));
    List<List<Match>> results = new ArrayList<>();
    Matcher matcher = Matcher.create();
    matcher.matchPairs(
        odd::get, ImagePairs.sequential(3, 1), OPTIONS, (pair, matches) -> results.add(matches));
    assertThat(results).containsExactly(List.of(), List.of());
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> matcher.matchPairs(odd::get, ImagePairs.exhaustive(3), OPTIONS, (p, m) -> {}))
        .withMessageContaining("narrow.png");
  }
}
