package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tiepoint.compat.TwoViews.FIRST;
import static org.tiepoint.compat.TwoViews.SECOND;
import static org.tiepoint.compat.TwoViews.TURN;
import static org.tiepoint.verify.Geometry.FUNDAMENTAL;
import static org.tiepoint.verify.Geometry.HOMOGRAPHY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Instance;
import org.tiepoint.verify.Pose;
import org.tiepoint.verify.Verdict;
import org.tiepoint.verify.Verification;
import org.tiepoint.verify.Verifier;

/** Verification with a binding's own estimators. */
public abstract class VerifySuite {
  private static final int WIDTH = 16;

  private final Random random = new Random(1);

  /** That of a new matcher. */
  protected abstract Verifier verifier();

  /** The one that such a verifier has. */
  protected abstract Estimator estimator();

  /** SIFT features of a file in test-images. */
  protected abstract Features sift(String image);

  /** A feature whose descriptor follows from its look. */
  private record Spot(int look, double x, double y) {}

  private Features features(List<Spot> spots) {
    float[] values = new float[spots.size() * WIDTH];
    float[] xy = new float[2 * spots.size()];
    for (int i = 0; i < spots.size(); i++) {
      Spot spot = spots.get(i);
      Random look = new Random(spot.look * 7919L);
      for (int j = 0; j < WIDTH; j++) {
        values[i * WIDTH + j] = (float) (look.nextGaussian() + 0.05 * random.nextGaussian());
      }
      xy[2 * i] = (float) (spot.x + 0.2 * random.nextGaussian());
      xy[2 * i + 1] = (float) (spot.y + 0.2 * random.nextGaussian());
    }
    return Features.of(Descriptors.ofFloats(values, WIDTH), Keypoints.of(xy));
  }

  private List<Spot> scattered(int firstLook, int count, int width, int height) {
    List<Spot> spots = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      spots.add(new Spot(firstLook + i, width * random.nextDouble(), height * random.nextDouble()));
    }
    return spots;
  }

  private static double distance(Corner corner, double x, double y) {
    return Math.hypot(corner.x() - x, corner.y() - y);
  }

  @ParameterizedTest
  @EnumSource(Geometry.class)
  void eachGeometryKeepsTheRightMatchesAndRepeats(Geometry geometry) {
    List<Spot> spots = scattered(0, 200, 600, 400);
    List<Spot> moved = new ArrayList<>();
    for (Spot spot : spots.subList(0, 140)) {
      double x = spot.x;
      double y = spot.y;
      double depth = 1 + 0.0006 * x;
      moved.add(
          switch (geometry) {
            case SIMILARITY -> new Spot(spot.look, 0.6 * x - 0.8 * y + 9, 0.8 * x + 0.6 * y);
            case AFFINE -> new Spot(spot.look, x + 0.4 * y + 9, 0.7 * y);
            case HOMOGRAPHY -> new Spot(spot.look, (x + 9) / depth, y / depth);
            case FUNDAMENTAL -> new Spot(spot.look, x + 90 * random.nextDouble(), y + 0.1 * y);
          });
    }
    moved.addAll(scattered(140, 60, 600, 400));
    Features first = features(spots);
    Features second = features(moved);
    Verification result = verifier().verify(first, second, geometry);
    assertThat(result.inliers().stream().filter(match -> match.row() < 140))
        .hasSizeGreaterThan(132);
    assertThat(result.inliers().stream().filter(match -> match.row() >= 140)).hasSizeLessThan(4);
    if (geometry != FUNDAMENTAL) {
      Corner origin = result.transform().orElseThrow().outline(600, 400).orElseThrow().get(0);
      assertThat(distance(origin, 9, 0)).isLessThan(1);
    }
    assertThat(verifier().verify(first, second, geometry)).isEqualTo(result);
    Features shuffled = features(scattered(0, 200, 600, 400));
    assertThat(verifier().verify(first, shuffled, geometry).verified()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 24})
  void everyIdenticalInstanceIsLocatedAmongClutter(int instances) {
    List<Spot> object = scattered(0, 20, 140, 45);
    List<Spot> scene = scattered(1000, 1000, 1200, 400);
    for (Spot spot : scattered(0, 100, 1200, 400)) {
      scene.add(new Spot(3, spot.x, spot.y));
    }
    for (int i = 0; i < instances; i++) {
      for (Spot spot : object) {
        scene.add(new Spot(spot.look, spot.x + i % 6 * 200, spot.y + Math.floorDiv(i, 6) * 100));
      }
    }
    List<Instance> found =
        verifier().locate(features(object), 140, 45, features(scene), HOMOGRAPHY);
    assertThat(found).hasSize(instances).allMatch(instance -> instance.inliers().size() >= 18);
    for (int i = 0; i < instances; i++) {
      int x = i % 6 * 200 + 140;
      int y = i / 6 * 100 + 45;
      assertThat(found).anyMatch(instance -> distance(instance.corners().get(2), x, y) < 1.5);
    }
  }

  private static Verification verify(Verifier verifier, TwoViews views, Geometry geometry) {
    Verification result = verifier.verify(views.first(), views.second(), geometry);
    assertThat(verifier.verify(views.first(), views.second(), geometry)).isEqualTo(result);
    return result;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twoCamerasGiveTheirPoseWithAnyEstimator(boolean knowsOnlyFit) {
    Estimator own = (geometry, from, to, pixels) -> estimator().fit(geometry, from, to, pixels);
    Verifier verifier = knowsOnlyFit ? Verifier.of(Matcher.create(), own) : verifier();
    TwoViews views = new TwoViews().scene(150, 5, 15, -1.2, 0, 0.9).strewn(60, true);
    Verification result = verify(verifier.cameras(FIRST, SECOND), views, FUNDAMENTAL);
    Pose pose = result.pose().orElseThrow();
    assertThat(pose.rotation()).containsExactly(TURN, within(0.003));
    assertThat(pose.translation().orElseThrow())
        .containsExactly(new double[] {-0.8, 0, 0.6}, within(0.02));
    assertThat(result.planar()).isFalse();
    assertThat(result.inliers()).hasSizeBetween(148, 152);
  }

  @Test
  void aPlaneOrAPureTurnLeavesTheLinesOpen() {
    TwoViews wall = new TwoViews().scene(200, 10, 10, -1.2, 0, 0.9).strewn(60, true);
    Verification planar = verify(verifier(), wall, FUNDAMENTAL);
    assertThat(planar.planar()).isTrue();
    assertThat(planar.transform().orElseThrow().geometry()).isEqualTo(HOMOGRAPHY);
    Verification inDepth = verify(verifier(), wall.scene(25, 4, 7, -1.2, 0, 0.9), FUNDAMENTAL);
    assertThat(inDepth.planar()).isFalse();
    assertThat(inDepth.inliers().stream().filter(match -> match.row() >= 260)).hasSize(25);

    TwoViews turn = new TwoViews().scene(100, 5, 15, 0, 0, 0);
    Verification turned = verify(verifier().cameras(FIRST, SECOND), turn, FUNDAMENTAL);
    assertThat(turned.planar()).isTrue();
    assertThat(turned.pose().orElseThrow().rotation()).containsExactly(TURN, within(0.001));
    assertThat(turned.pose().orElseThrow().translation()).isEmpty();
  }

  @Test
  void aFewCleanMatchesFixTheLines() {
    TwoViews views = new TwoViews().scene(14, 4, 16, -1.2, 0, 0.9);
    assertThat(verify(verifier(), views, FUNDAMENTAL).inliers()).hasSize(14);
  }

  @Test
  void theGuidedPassAlongLinesAddsOnlyRightMatches() {
    TwoViews views =
        new TwoViews().scene(250, 10, 10, -2, 0, 0).scene(250, 6, 6, -2, 0, 0).strewn(500, false);
    // One poor inlier lets the pass take any descriptor, so geometry alone must refuse the wrong.
    List<Match> half =
        IntStream.range(0, 250).mapToObj(i -> new Match(2 * i, 0, 2 * i, i == 0 ? 9 : 0)).toList();
    List<Match> inliers =
        verifier().guided().verify(views.first(), views.second(), half, FUNDAMENTAL).inliers();
    assertThat(inliers.stream().filter(match -> match.query() == match.row()))
        .hasSizeGreaterThan(400);
    assertThat(inliers.stream().filter(match -> match.query() != match.row())).hasSizeLessThan(12);
  }

  @ParameterizedTest
  @EnumSource(names = {"HOMOGRAPHY", "FUNDAMENTAL"})
  void aSharedStampOrLetterheadIsNoSharedPicture(Geometry geometry) {
    TwoViews stamped = new TwoViews().strewn(400, false).patch(150, 450, 550, 330, 30, 0);
    Verification stamp = verify(verifier(), stamped, geometry);
    assertThat(stamp.verdict()).isEqualTo(Verdict.PARTIAL);
    assertThat(stamp.overlap()).isBetween(0.01f, 0.2f);
    assertThat(verify(verifier(), stamped.patch(200, 20, 10, 760, 70, 0), geometry).verdict())
        .isEqualTo(Verdict.PARTIAL);
    Verification scene = verify(verifier(), stamped.scene(120, 10, 10, -2, 0.5, 0), geometry);
    assertThat(scene.inliers().stream().filter(match -> match.row() >= 750))
        .hasSizeGreaterThan(115);
    assertThat(scene.inliers()).hasSizeLessThan(125);
  }

  /** Each word lies on an epipolar line that the letterhead allows. */
  @Test
  void lookAlikesDoNotMakeALetterheadAScene() {
    TwoViews letters = new TwoViews().patch(400, 20, 20, 760, 60, 10);
    for (int word = 0; word < 100; word++) {
      letters.patch(1, 0, 150, 800, 450, 40 + word * 37 % 110);
    }
    assertThat(verify(verifier(), letters, FUNDAMENTAL).verdict()).isEqualTo(Verdict.PARTIAL);
  }

  @Test
  void theFitWithTheMostSupportWins() {
    TwoViews page =
        new TwoViews().patch(250, 0, 0, 300, 600, 0).patch(330, 300, 200, 500, 400, 200);
    // An estimator that sees only the first matches settles on the side bar.
    Estimator hasty =
        (geometry, from, to, tolerance) -> {
          int seen = Math.min(from.length, 100);
          return estimator()
              .fit(geometry, Arrays.copyOf(from, seen), Arrays.copyOf(to, seen), tolerance);
        };
    List<Match> inOrder = IntStream.range(0, 580).mapToObj(i -> new Match(i, 0, i, i)).toList();
    Verification result =
        Verifier.of(Matcher.create(), hasty)
            .verify(page.first(), page.second(), inOrder, HOMOGRAPHY);
    assertThat(result.inliers()).hasSize(330);
  }

  @Test
  void aMirrorImageGetsNoOutlineThoughItsSymmetricPartsFit() {
    TwoViews views = new TwoViews().mirrored(40, 40, 400);
    assertThat(verify(verifier(), views, HOMOGRAPHY).reason()).contains("mirror image");
    assertThat(verifier().locate(views.first(), 800, 600, views.second(), HOMOGRAPHY)).isEmpty();
    TwoViews symmetric = new TwoViews().mirrored(200, 30, 0);
    assertThat(verify(verifier(), symmetric, HOMOGRAPHY).inliers()).hasSizeGreaterThan(390);
  }

  @Test
  void manyPairsAreVerifiedAsOneIs() {
    TwoViews views = new TwoViews().scene(80, 5, 15, -1.2, 0, 0.9);
    List<Features> images =
        List.of(views.first(), views.second(), features(scattered(0, 80, 800, 600)));
    List<Verification> results = new ArrayList<>();
    Verifier verifier = verifier().guided();
    verifier.matchPairs(
        images::get,
        ImagePairs.exhaustive(3),
        MatchOptions.ratio(0.8f).orLocallyAffine(),
        image -> image == 0 ? FIRST : SECOND,
        (pair, result) -> results.add(result));
    assertThat(results).extracting(Verification::verified).containsExactly(true, false, false);
    assertThat(results.get(0))
        .isEqualTo(verify(verifier.cameras(FIRST, SECOND), views, FUNDAMENTAL));
  }

  @Test
  void theBoxIsInItsSceneAndNotInAnother() {
    Features box = sift("box.png");
    Features scene = sift("box_in_scene.png");
    List<Instance> found = verifier().locate(box, 324, 223, scene, HOMOGRAPHY);
    assertThat(found).hasSize(1);
    assertThat(distance(found.get(0).corners().get(0), 118, 161)).isLessThan(4);
    assertThat(verifier().guided().verify(box, scene, HOMOGRAPHY).inliers().size())
        .isGreaterThan(verifier().verify(box, scene, HOMOGRAPHY).inliers().size());
    Features other = sift("camera.png");
    assertThat(verifier().locate(box, 324, 223, other, HOMOGRAPHY)).isEmpty();
    for (Geometry geometry : Geometry.values()) {
      assertThat(verifier().verify(other, box, geometry).verified()).isFalse();
      assertThat(verifier().verify(box, box, geometry).inliers())
          .as("the same image, by %s", geometry)
          .hasSizeGreaterThan(500);
    }
  }
}
