package org.tiepoint.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;
import static org.tiepoint.testing.Samples.recall;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

/**
 * How a matcher uses the tuner, whichever index wins. {@code TunerTest} checks the choice itself.
 */
class TuningTest {
  private final Samples samples = new Samples(Descriptors.Type.BYTE, 32, 1);

  private static Neighbors nearest(String spec, List<Descriptors> images, Descriptors query) {
    return holding(Matcher.create(spec), images).knn(query, 1, null);
  }

  @Test
  void theChoiceIsReportedUsedAndSaved() {
    List<Descriptors> images = List.of(samples.clustered(5000));
    Descriptors query = samples.clustered(400);
    Matcher matcher = holding(Matcher.create("auto(precision=0.8,seconds=0.1,seed=5)"), images);
    List<Double> progress = new ArrayList<>();
    Tuning tuning = matcher.tune(query, progress::add);
    assertThat(progress).isSorted().startsWith(0.0).endsWith(1.0).hasSizeGreaterThan(2);
    assertThat(matcher.tuning()).contains(tuning);
    assertThat(matcher.explain()).contains(tuning.spec().toString());

    Neighbors rebuilt = nearest(tuning.spec().toString(), images, query);
    assertThat(lists(rebuilt)).isEqualTo(lists(matcher.knn(query, 1, null)));
    assertThat(recall(rebuilt, nearest("exact", images, query))).isEqualTo(tuning.precision());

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

  @ParameterizedTest
  @CsvSource({"1, 1", "300, NaN"})
  void scansIfThereIsNothingToIndex(int rows, float factor) {
    Descriptors train = Samples.scaled(samples.clustered(rows), factor, 0);
    Matcher matcher = holding(Matcher.create("auto"), List.of(train));
    new BruteForce(train, List.of(train), Metric.L2)
        .assertExactNearest(matcher.knn(train, 2, null), 2);
    assertThat(matcher.explain()).contains("exact");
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
