package org.tiepoint.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.tiepoint.verify.Geometry.FUNDAMENTAL;
import static org.tiepoint.verify.Geometry.HOMOGRAPHY;
import static org.tiepoint.verify.Geometry.SIMILARITY;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.internal.Tolerance;

/** The policy, with estimators that answer what they are told to. The adapters test real ones. */
class VerifierTest {
  private static final double[] SHIFT = {1, 0, 10, 0, 1, 10, 0, 0, 1};

  private final Random random = new Random(1);
  private final float[] spread = values(200, i -> 500 * random.nextDouble());
  private final float[] shifted = values(200, i -> spread[i] + 10);

  private static float[] values(int count, IntToDoubleFunction value) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) value.applyAsDouble(i);
    }
    return values;
  }

  /** Feature i looks the same in every image. */
  private static Features features(float[] xy, float[] angles) {
    Random looks = new Random(2);
    return Features.of(
        Descriptors.ofFloats(values(8 * xy.length, i -> looks.nextGaussian()), 16),
        Keypoints.of(xy, angles, new int[angles.length]));
  }

  private static Features features(float[] xy) {
    return features(xy, new float[xy.length / 2]);
  }

  private static Verifier answering(double... matrix) {
    return Verifier.of(Matcher.create(), (geometry, from, to, tolerance) -> matrix);
  }

  private static Verdict verdict(double[] matrix, float[] from, float[] to) {
    return answering(matrix).verify(features(from), features(to), HOMOGRAPHY).verdict();
  }

  @Test
  void theInliersAreThoseThatAgreeWithTheEstimate() {
    shifted[0] += 4;
    shifted[2] = Float.NaN;
    Verification result = answering(SHIFT).verify(features(spread), features(shifted), HOMOGRAPHY);
    assertThat(result.inliers())
        .extracting(Match::query)
        .containsExactlyElementsOf(IntStream.range(2, 100).boxed().toList());
    assertThat(result.transform().orElseThrow().outline(4, 2).orElseThrow())
        .containsExactly(
            new Corner(10, 10), new Corner(14, 10), new Corner(14, 12), new Corner(10, 12));
    assertThat(
            answering(SHIFT)
                .tolerance(5)
                .verify(features(spread), features(shifted), HOMOGRAPHY)
                .inliers())
        .hasSize(99);
  }

  @Test
  void eachFailureHasItsVerdict() {
    assertThat(verdict(SHIFT, Arrays.copyOf(spread, 14), Arrays.copyOf(shifted, 14)))
        .isEqualTo(Verdict.TOO_FEW_MATCHES);
    assertThat(verdict(SHIFT, new float[0], shifted)).isEqualTo(Verdict.TOO_FEW_MATCHES);
    assertThat(verdict(SHIFT, spread, spread)).isEqualTo(Verdict.TOO_FEW_INLIERS);
    assertThat(verdict(null, spread, shifted)).isEqualTo(Verdict.TOO_FEW_INLIERS);
    double[] nan = {1, 0, Double.NaN, 0, 1, 10, 0, 0, 1};
    assertThat(verdict(nan, spread, shifted)).isEqualTo(Verdict.TOO_FEW_INLIERS);
    float[] line = values(200, i -> 5 * (i - i % 2));
    assertThat(verdict(SHIFT, line, values(200, i -> line[i] + 10))).isEqualTo(Verdict.DEGENERATE);
    double[] mirror = {-1, 0, 0, 0, 1, 0, 0, 0, 1};
    assertThat(verdict(mirror, spread, values(200, i -> i % 2 == 0 ? -spread[i] : spread[i])))
        .isEqualTo(Verdict.DEGENERATE);
    double[] flat = {1, 0, 0, 0, 0.05, 0, 0, 0, 1};
    assertThat(verdict(flat, spread, values(200, i -> spread[i] * (i % 2 == 0 ? 1 : 0.05))))
        .isEqualTo(Verdict.DEGENERATE);
  }

  @Test
  void manyMatchesOntoOneSpotAreOneMatch() {
    double[] collapse = {0.001, 0, 7, 0, 0.001, 7, 0, 0, 1};
    assertThat(verdict(collapse, spread, values(200, i -> 7))).isEqualTo(Verdict.TOO_FEW_MATCHES);
  }

  @Test
  void aFewInliersMustAlsoTurnAlike() {
    Features first = features(Arrays.copyOf(spread, 24));
    float[] to = Arrays.copyOf(shifted, 24);
    Verifier verifier = answering(SHIFT);
    assertThat(verifier.verify(first, features(to, values(12, i -> 355 + i)), HOMOGRAPHY).verdict())
        .isEqualTo(Verdict.VERIFIED);
    assertThat(verifier.verify(first, features(to, values(12, i -> 30 * i)), HOMOGRAPHY).verdict())
        .isEqualTo(Verdict.CHANCE);
  }

  @Property(tries = 30, seed = "1")
  void crowdedKeypointsThatAgreeByChanceNeverVerify(@ForAll long seed) {
    Random places = new Random(seed);
    Features first = features(values(600, i -> 100 * places.nextDouble()));
    Features second = features(values(600, i -> 100 * places.nextDouble()));
    Verification result =
        answering(0, 0, 0, 0, 0, -1, 0, 1, 0).minInliers(1).verify(first, second, FUNDAMENTAL);
    assertThat(result.verdict()).isIn(Verdict.CHANCE, Verdict.TOO_FEW_INLIERS);
    assertThat(result.transform()).isEmpty();
  }

  @Test
  void theGuidedPassAddsWhatTheGivenMatchesLack() {
    List<Match> some = IntStream.range(0, 20).mapToObj(i -> new Match(i, 0, i, 0)).toList();
    Features first = features(spread);
    Features second = features(shifted);
    assertThat(answering(SHIFT).verify(first, second, some, SIMILARITY).inliers()).isEqualTo(some);
    assertThat(answering(SHIFT).guided().verify(first, second, some, SIMILARITY).inliers())
        .hasSize(100);
  }

  @Test
  void aSearchListsOnlyTheImagesThatPass() {
    Matcher matcher = Matcher.create();
    matcher.add(features(spread));
    int right = matcher.add(features(shifted));
    int removed = matcher.add(features(shifted));
    Verifier verifier = Verifier.of(matcher, (geometry, from, to, tolerance) -> SHIFT);
    Features query = features(spread);
    var ranking = matcher.rank(query.descriptors(), 3);
    matcher.remove(removed);
    List<VerifiedImage> hits = verifier.search(query, 5, HOMOGRAPHY);
    assertThat(hits).extracting(VerifiedImage::image).containsExactly(right);
    assertThat(hits.get(0).inliers()).hasSize(100).allMatch(match -> match.image() == right);
    assertThat(verifier.verify(query, ranking, HOMOGRAPHY)).isEqualTo(hits);
  }

  @Test
  void theToleranceGrowsWithoutAStepWhereShrinkingSetsIn() {
    Keypoints large = Keypoints.of(values(200, i -> 8 * spread[i]));
    float whole = Tolerance.between(large, large, 1).point();
    assertThat(whole).isBetween(8.5f, 9.5f);
    assertThat(Tolerance.between(large, large, 1.01f).point()).isCloseTo(whole, within(0.01f));
    assertThat(Tolerance.between(large, large, 6).point()).isEqualTo(18);
  }

  @Test
  void anOutlineOverTheHorizonIsNone() {
    Transform transform = new Transform(HOMOGRAPHY, new double[] {1, 0, 0, 0, 1, 0, -0.01, 0, 1});
    assertThat(transform.outline(99, 99)).isPresent();
    assertThat(transform.outline(101, 99)).isEmpty();
  }

  @Test
  void badInputIsRefusedByName() {
    Features placed = features(spread);
    Features bare = Features.of(placed.descriptors());
    Verifier verifier = answering(SHIFT);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> verifier.verify(placed, bare, HOMOGRAPHY))
        .withMessageContaining("the second image has none");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> verifier.verify(placed, placed, List.of(new Match(0, 0, 100, 0)), HOMOGRAPHY))
        .withMessageContaining("feature 100 of the second image");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> verifier.locate(placed, 500, 500, placed, FUNDAMENTAL))
        .withMessageContaining("no corners");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> answering(1, 0, 0, 0, 1, 0).verify(placed, placed, HOMOGRAPHY))
        .withMessageContaining("9 values");
    assertThatIllegalArgumentException().isThrownBy(() -> verifier.tolerance(Float.NaN));
    Matcher matcher = Matcher.create();
    matcher.add(bare.named("rows.npy"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Verifier.of(matcher, (g, a, b, t) -> SHIFT).search(placed, 1, HOMOGRAPHY))
        .withMessageContaining("rows.npy has none");
  }
}
