package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.verify.Geometry.FUNDAMENTAL;
import static org.tiepoint.verify.Geometry.HOMOGRAPHY;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Instance;
import org.tiepoint.verify.Verification;
import org.tiepoint.verify.Verifier;

/** Verification with a binding's own estimators. */
public abstract class VerifySuite {
  private static final int WIDTH = 16;

  private final Random random = new Random(1);

  /** That of a new matcher. */
  protected abstract Verifier verifier();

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
