package org.tiepoint.bench.geometry;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.hipparchus.linear.RealMatrix;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.opencv.Mats;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Intrinsics;
import org.tiepoint.verify.Verification;
import org.tiepoint.verify.Verifier;

/** Two views by one known camera, with the true motion from the first to the second. */
record PosedPair(Features first, Features second, Intrinsics camera, Placement truth) {
  private static final int LINE_PIXELS = 2;

  Optional<Placement> byEssential(Verifier verifier) {
    return verifier
        .cameras(camera, camera)
        .verify(first, second, Geometry.FUNDAMENTAL)
        .pose()
        .flatMap(pose -> pose.translation().map(shift -> Placement.of(pose.rotation(), shift)));
  }

  /** The pose that OpenCV recovers from the fundamental matrix, once it is told the camera. */
  Optional<Placement> byFundamental(Verifier verifier) {
    Verification result = verifier.verify(first, second, Geometry.FUNDAMENTAL);
    if (!result.verified() || result.planar()) {
      return Optional.empty();
    }
    RealMatrix lens = Placement.matrix(camera.matrix());
    RealMatrix fundamental = Placement.matrix(result.transform().orElseThrow().matrix());
    Mat rotation = new Mat();
    Mat translation = new Mat();
    Calib3d.recoverPose(
        mat(lens.transpose().multiply(fundamental).multiply(lens)),
        positions(first, result.inliers(), Match::query),
        positions(second, result.inliers(), Match::row),
        mat(lens),
        rotation,
        translation);
    double[] shift = new double[3];
    translation.get(0, 0, shift);
    return Optional.of(Placement.of(Mats.values(rotation), shift));
  }

  /** How many of these matches lie on their true epipolar lines. */
  long right(List<Match> matches) {
    RealMatrix fundamental = truth.fundamental(Placement.matrix(camera.matrix()));
    Keypoints from = first.keypoints().orElseThrow();
    Keypoints to = second.keypoints().orElseThrow();
    return matches.stream()
        .filter(
            match -> {
              double[] line =
                  fundamental.operate(
                      new double[] {from.x(match.query()), from.y(match.query()), 1});
              double off = line[0] * to.x(match.row()) + line[1] * to.y(match.row()) + line[2];
              return Math.abs(off) <= LINE_PIXELS * Math.hypot(line[0], line[1]);
            })
        .count();
  }

  private static MatOfPoint2f positions(
      Features features, List<Match> matches, ToIntFunction<Match> row) {
    Keypoints points = features.keypoints().orElseThrow();
    return new MatOfPoint2f(
        matches.stream()
            .mapToInt(row)
            .mapToObj(i -> new Point(points.x(i), points.y(i)))
            .toArray(Point[]::new));
  }

  private static Mat mat(RealMatrix matrix) {
    Mat mat = new Mat(3, 3, CvType.CV_64F);
    for (int row = 0; row < 3; row++) {
      mat.put(row, 0, matrix.getRow(row));
    }
    return mat;
  }
}
