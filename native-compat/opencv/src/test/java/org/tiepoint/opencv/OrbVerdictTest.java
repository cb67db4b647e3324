package org.tiepoint.opencv;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.features2d.ORB;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.match.Features;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verdict;
import org.tiepoint.verify.Verification;
import org.tiepoint.verify.Verifier;

/** ORB matches nothing that is mirrored, and crowds onto lettering. */
class OrbVerdictTest {
  static {
    OpenCvAdapter.INSTANCE.detectors(); // Loads OpenCV.
  }

  private final Verifier verifier = TiepointMatcher.create().verifier();

  private static Mat photo(String name) {
    Mat photo = OpenCvAdapter.read(name);
    Imgproc.resize(photo, photo, new Size(1024, 768), 0, 0, Imgproc.INTER_AREA);
    return photo;
  }

  private static Mat resized(Mat image, double scale) {
    Mat resized = new Mat();
    Imgproc.resize(image, resized, new Size(), scale, scale, Imgproc.INTER_AREA);
    return resized;
  }

  private static Features orb(Mat image) {
    MatOfKeyPoint keypoints = new MatOfKeyPoint();
    Mat descriptors = new Mat();
    ORB detector = ORB.create(5000);
    try {
      detector.detectAndCompute(image, new Mat(), keypoints, descriptors);
    } finally {
      Reference.reachabilityFence(detector);
    }
    return Mats.features(descriptors, keypoints);
  }

  private static Mat tiled(String name) {
    Mat photo = photo(name);
    for (int y = 90; y < photo.rows(); y += 200) {
      for (int x = 20; x < photo.cols(); x += 340) {
        Imgproc.putText(
            photo,
            "Proof 26",
            new Point(x, y),
            Imgproc.FONT_HERSHEY_SIMPLEX,
            1.5,
            Scalar.all(255),
            4);
      }
    }
    return photo;
  }

  @ParameterizedTest
  @CsvSource({
    "leuvenA.jpg, 1, 1",
    "leuvenA.jpg, 0, 1",
    "astronaut.png, 1, 0.7",
    "rocket.jpg, 1, 1"
  })
  void aFlippedCopyGetsNoOutline(String name, int flip, double scale) {
    Mat flipped = new Mat();
    Core.flip(photo(name), flipped, flip);
    Features copy = orb(resized(flipped, scale)), original = orb(photo(name));
    for (Geometry geometry : List.of(Geometry.HOMOGRAPHY, Geometry.FUNDAMENTAL)) {
      assertThat(verifier.verify(copy, original, geometry).transform()).isEmpty();
    }
    assertThat(
            verifier.locate(
                copy, (int) (1024 * scale), (int) (768 * scale), original, Geometry.HOMOGRAPHY))
        .isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"HOMOGRAPHY", "FUNDAMENTAL"})
  void aTiledWatermarkIsNoSharedPictureAndHidesNoCopy(Geometry geometry) {
    Features street = orb(tiled("leuvenA.jpg"));
    for (String other : List.of("rocket.jpg", "camera.png", "coffee.png")) {
      assertThat(verifier.verify(street, orb(tiled(other)), geometry).verdict())
          .as(other)
          .isEqualTo(Verdict.PARTIAL);
    }
    Verification copy = verifier.verify(street, orb(resized(tiled("leuvenA.jpg"), 0.7)), geometry);
    assertThat(copy.inliers()).hasSizeGreaterThan(500);
  }
}
