package org.tiepoint.cli.internal.commands;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;

/** The plane-to-plane map from the first image to the second, and the matches that agree. */
record Homography(Mat matrix, List<Match> inliers) {
  private static final double TOLERANCE_PIXELS = 3;

  /** Any four matches fit some homography, and a few more do by chance. */
  private static final int LEAST_INLIERS = 8;

  static Optional<Homography> fit(View first, View second, List<Match> matches) {
    if (matches.size() < LEAST_INLIERS) {
      return Optional.empty();
    }
    Point[] from = new Point[matches.size()];
    Point[] to = new Point[matches.size()];
    Arrays.setAll(from, i -> point(first, matches.get(i).query()));
    Arrays.setAll(to, i -> point(second, matches.get(i).row()));
    Natives.load();
    Mat mask = new Mat();
    Mat matrix =
        Calib3d.findHomography(
            new MatOfPoint2f(from),
            new MatOfPoint2f(to),
            Calib3d.RANSAC,
            TOLERANCE_PIXELS * second.shrink(),
            mask);
    if (matrix.empty()) {
      return Optional.empty();
    }
    int[] agreeing = IntStream.range(0, to.length).filter(i -> mask.get(i, 0)[0] != 0).toArray();
    // Many features may match one spot, and all fit a map that collapses the image onto it.
    long spots = Arrays.stream(agreeing).mapToObj(i -> to[i]).distinct().count();
    return spots < LEAST_INLIERS
        ? Optional.empty()
        : Optional.of(
            new Homography(matrix, Arrays.stream(agreeing).mapToObj(matches::get).toList()));
  }

  private static Point point(View view, int row) {
    Keypoints points = view.features().keypoints().orElseThrow();
    return new Point(points.x(row), points.y(row));
  }
}
