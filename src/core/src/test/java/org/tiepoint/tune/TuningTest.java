package org.tiepoint.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;
import static org.tiepoint.testing.Samples.recall;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

/** Which index wins depends on the clock, so these hold for any winner. */
class TuningTest {
  private final Samples samples = new Samples(Descriptors.Type.BYTE, 32, 1);

  private static Neighbors nearest(String spec, List<Descriptors> images, Descriptors query) {
    return holding(Matcher.create(spec), images).knn(query, 1, null);
  }

  /** With copies, a row that stands in for a query would be found by the poorest index. */
  @ParameterizedTest
  @CsvSource({"BYTE, 0.6, 1", "BYTE, 0.9, 3", "BITS, 0.9, 2", "FLOAT, 0.99, 1"})
  void theTargetHoldsOnAnotherImage(Descriptors.Type type, double target, int copies) {
    Samples source = new Samples(type, 32, 2);
    List<Descriptors> images = Collections.nCopies(copies, source.clustered(18_000 / copies));
    Descriptors query = source.clustered(2000);
    Matcher matcher = holding(Matcher.create("auto(seconds=0.7,precision=" + target + ")"), images);
    double found = recall(matcher.knn(query, 1, null), nearest("exact", images, query));
    Tuning tuning = matcher.tuning().orElseThrow();
    assertThat(tuning.precision()).isGreaterThanOrEqualTo(target);
    assertThat(found).as("%s", tuning.spec()).isGreaterThanOrEqualTo(target - 0.03);
  }

  @Test
  void aRecallTargetHoldsForTheRatioTest() {
    Descriptors train = samples.clustered(15_000);
    Matcher matcher = holding(Matcher.create("auto(recall=0.95,seconds=0.5)"), List.of(train));
    matcher.tune(samples.near(train, 2000), share -> {});
    Features query = Features.of(samples.near(train, 1000));
    List<Match> found = matcher.match(query, MatchOptions.ratio(0.8f));
    List<Match> truth =
        Matcher.create("exact").match(query, Features.of(train), MatchOptions.ratio(0.8f));
    assertThat(truth).hasSizeGreaterThan(500);
    assertThat((double) truth.stream().filter(found::contains).count() / truth.size())
        .isGreaterThanOrEqualTo(0.92);
  }

  @Test
  void theReportIsTrueAndItsSpecsRebuildTheirIndexes() {
    List<Descriptors> images = List.of(samples.clustered(10_000));
    Descriptors query = samples.clustered(400);
    Matcher matcher = holding(Matcher.create("auto(precision=0.8,seconds=0.7,seed=5)"), images);
    List<Double> progress = new ArrayList<>();
    Tuning tuning = matcher.tune(query, progress::add);
    assertThat(progress).isSorted().startsWith(0.0).endsWith(1.0).hasSizeGreaterThan(2);
    assertThat(matcher.tuning()).contains(tuning);
    assertThat(matcher.explain()).contains(tuning.spec().toString());
    assertThat(tuning.speedup()).isPositive();

    Neighbors truth = nearest("exact", images, query);
    Neighbors rebuilt = nearest(tuning.spec().toString(), images, query);
    assertThat(lists(rebuilt)).isEqualTo(lists(matcher.knn(query, 1, null)));
    assertThat(recall(rebuilt, truth)).isCloseTo(tuning.precision(), within(1e-9));

    assertThat(tuning.frontier().stream().map(Tuning.Point::precision)).isSorted().endsWith(1.0);
    assertThat(tuning.frontier().stream().map(point -> -point.speedup())).isSorted();
    Tuning.Point fastest = tuning.frontier().get(0);
    assertThat(recall(nearest(fastest.spec().toString(), images, query), truth))
        .isCloseTo(fastest.precision(), within(1e-9));

    Matcher loaded = Models.read(Models.bytes(matcher));
    assertThat(loaded.tuning()).contains(tuning);
    assertThat(lists(loaded.knn(query, 1, null))).isEqualTo(lists(rebuilt));
  }

  @Test
  void anInterruptEndsItAndChangesNothing() {
    Matcher matcher = holding(Matcher.create("auto(seconds=1000)"), List.of(samples.uniform(2000)));
    try {
      assertThatThrownBy(
              () ->
                  matcher.tune(
                      null,
                      share -> {
                        if (share > 0) {
                          Thread.currentThread().interrupt();
                        }
                      }))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(matcher.tuning()).isEmpty();
    assertThat(matcher.image(0).orElseThrow().descriptors().rows()).isEqualTo(2000);
  }

  @Test
  void tunesAgainOnlyOnceTheRowsHaveDoubled() {
    Matcher matcher = holding(Matcher.create("auto(seconds=0.01)"), List.of(samples.uniform(200)));
    matcher.train();
    Tuning first = matcher.tuning().orElseThrow();
    matcher.add(samples.uniform(100));
    matcher.train();
    assertThat(matcher.tuning()).containsSame(first);
    matcher.add(samples.uniform(200));
    matcher.train();
    assertThat(matcher.tuning().orElseThrow()).isNotSameAs(first);
  }

  @Test
  void whatWasTunedDoesNotServeAnotherKindOfDescriptor() {
    Descriptors bits = new Samples(Descriptors.Type.BITS, 32, 3).uniform(100);
    Descriptors bytes = samples.uniform(200);
    Matcher matcher = holding(Matcher.create("auto(seconds=0.01)"), List.of(bytes));
    Tuning first = matcher.tune(null, share -> {});
    assertThat(matcher.explain(bytes, bytes)).doesNotContain("sooner than tuning");
    assertThat(matcher.explain(bits, bits)).contains("sooner than tuning");
    matcher.remove(0);
    matcher.add(bits);
    matcher.train();
    assertThat(matcher.tuning().orElseThrow()).isNotSameAs(first);
  }

  @Test
  void aPrecisionOfOneIsExactSearch() {
    Matcher matcher = holding(Matcher.create("auto(precision=1)"), List.of(samples.uniform(500)));
    assertThat(matcher.tune(null, share -> {}).spec().name()).isEqualTo("exact");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, L2",
    "2, 1, L2",
    "300, 0, L2",
    "300, NaN, L2",
    "300, 1e30, L2",
    "300, 1, L1",
    "300, 1, COSINE",
    "300, 1, INNER_PRODUCT"
  })
  void copesWithOddRows(int rows, float factor, Metric metric) {
    Descriptors train = Samples.scaled(samples.clustered(rows), factor, 0);
    Matcher matcher = Matcher.create("auto(seconds=0.1,metric=" + metric + ")");
    matcher.add(train);
    new BruteForce(train, List.of(train), metric).checkNearest(matcher.knn(train, 2, null), 2);
  }

  @Test
  void refusalsNameTheCause() {
    Matcher matcher = Matcher.create("auto");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.tune(null, share -> {}))
        .withMessageContaining("add images first");
    matcher.add(samples.uniform(10));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.tune(Descriptors.ofBytes(new byte[5], 5), share -> {}))
        .withMessageContainingAll("sample queries", "5", "32");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                holding(
                        Matcher.create("auto(precision=0.9,recall=0.9)"),
                        List.of(samples.uniform(9)))
                    .train())
        .withMessageContaining("not both");
  }
}
