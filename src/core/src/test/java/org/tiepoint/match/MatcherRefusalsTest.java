package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.lists;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.testing.Samples;

/** Bad input names its cause and changes nothing. The small heap shows up any early allocation. */
class MatcherRefusalsTest {
  private final Descriptors floats = new Samples(Descriptors.Type.FLOAT, 8, 1).uniform(30);
  private final Descriptors wider = new Samples(Descriptors.Type.FLOAT, 16, 1).uniform(30);
  private final Descriptors bits = new Samples(Descriptors.Type.BITS, 8, 1).uniform(30);
  private final Matcher matcher = holding(Matcher.create(), List.of(floats));
  private final List<List<Match>> answer = lists(matcher.knn(floats, 2, null));

  @AfterEach
  void theMatcherStillAnswers() {
    assertThat(lists(matcher.knn(floats, 2, null))).isEqualTo(answer);
  }

  private static void assertRefused(ThrowingCallable call, String... cause) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(cause);
  }

  @Test
  void queriesOfAnotherShape() {
    assertRefused(() -> matcher.knn(wider, 1, null), "width", "16", "8");
    assertRefused(() -> matcher.radius(bits, 1, null), "CV_8U", "CV_32F");
    assertRefused(() -> matcher.knn(floats, wider, 1, null), "width", "16", "8");
    assertRefused(
        () -> matcher.match(Features.of(bits), MatchOptions.ratio(0.8f)), "CV_8U", "CV_32F");
    assertRefused(
        () -> Matcher.create("exact(metric=hamming)").knn(floats, floats, 1, null), "CV_32F");
  }

  /** As in OpenCV, a collection is checked when it is trained, not when it is added to. */
  @Test
  void anImageOfAnotherShapeIsNamedAndCanBeRemoved() {
    int odd = matcher.add(Features.of(wider).named("odd.png"));
    assertRefused(matcher::train, "image 1 (odd.png)", "16", "image 0", "8");
    matcher.remove(odd);
  }

  @Test
  void bytesBesideBitsUnlessAMetricSaysHowToCompareThem() {
    List<Descriptors> mixed = List.of(bits, Descriptors.ofBytes(bits.toBytes(), 8));
    assertRefused(holding(Matcher.create(), mixed)::train, "image 1", "image 0", "metric");
    Neighbors found = holding(Matcher.create("exact(metric=l1)"), mixed).knn(bits, 2, null);
    assertThat(lists(found).get(0)).containsExactly(new Match(0, 0, 0, 0), new Match(0, 1, 0, 0));
  }

  @Test
  void numbersOutOfRange() {
    assertRefused(() -> matcher.knn(floats, 0, null), "k must", "0");
    assertRefused(() -> matcher.knn(floats, floats, -1, null), "k must", "-1");
    assertRefused(() -> matcher.radius(floats, 0, null), "radius", "0");
    assertRefused(() -> matcher.radius(floats, floats, Float.NaN, null), "radius", "NaN");
    assertRefused(() -> matcher.remove(1), "no image 1");
    assertRefused(() -> matcher.image(-1), "no image -1");
    assertRefused(() -> matcher.setThreads(0), "threads", "0");
    assertRefused(() -> matcher.tune(null, share -> {}), "auto");
  }

  @Test
  void nulls() {
    List.<ThrowingCallable>of(
            () -> matcher.add((Descriptors) null),
            () -> matcher.addAll(Arrays.asList(Features.of(floats), null)),
            () -> matcher.knn(null, 1, null),
            () -> matcher.knn(floats, null, 1, null),
            () -> matcher.radius(null, 1, null),
            () -> matcher.match(Features.of(floats), null),
            () -> matcher.setExecutor(null, 2),
            () -> Matcher.create((String) null))
        .forEach(call -> assertThatNullPointerException().isThrownBy(call));
    assertThat(matcher.imageCount()).isEqualTo(1);
  }

  @Test
  void descriptorsBeyondTheLimits() {
    assertRefused(() -> Descriptors.ofFloats(new float[7], 2), "7 values", "width 2");
    assertRefused(() -> Descriptors.ofBits(new byte[0], 0), "width", "0");
    assertRefused(() -> Descriptors.ofFloats(new float[16_385], 16_385), "16384", "16385");
    assertRefused(() -> Descriptors.ofBytes(new byte[(1 << 27) + 1], 1), "134217729", "134217728");
    Descriptors longBits = Descriptors.ofBits(new byte[4097], 4097);
    assertRefused(() -> matcher.knn(longBits, longBits, 1, null), "4096", "4097");
  }

  @Test
  void aCollectionBeyondTheLimitOfRows() {
    Features image = Features.of(Descriptors.ofFloats(new float[8 << 17], 8));
    assertRefused(() -> matcher.addAll(Collections.nCopies(1024, image)), "limit of 134217728");
    assertThat(matcher.imageCount()).isEqualTo(1);
  }

  @Test
  void moreResultsThanFitTheHeap() {
    Descriptors many = Descriptors.ofBits(new byte[60_000], 1);
    assertRefused(
        () -> matcher.knn(many, many, 60_000, null), "k = 60000", "60000 queries", "limit");
    assertRefused(() -> Matcher.create("exact").radius(many, many, 1, null), "radius", "limit");
  }
}
