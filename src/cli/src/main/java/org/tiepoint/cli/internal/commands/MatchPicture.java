package org.tiepoint.cli.internal.commands;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.opencv.core.DMatch;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.Features2d;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Transform;

/** Two images side by side, with lines between their matches. */
final class MatchPicture {
  static final Scalar GREEN = new Scalar(0, 220, 0);
  private static final Scalar RED = new Scalar(0, 0, 255);
  static final Scalar YELLOW = new Scalar(0, 220, 255);

  private static final int MOST_SHOWN = 200;

  private static final int PIXELS_PER_THICKNESS = 1500;

  private final View first;
  private final View second;
  private final Mat left;
  private final Mat right;

  MatchPicture(View first, View second) {
    this.first = first;
    this.second = second;
    this.left = Images.readColor(first.source().file());
    this.right = Images.readColor(second.source().file());
  }

  /** The inliers in green, and the first image's outline in the second if it has one. */
  Mat verified(Transform transform, List<Match> inliers) {
    transform.outline(first.width(), first.height()).ifPresent(this::outline);
    return draw(inliers, GREEN);
  }

  private void outline(List<Corner> corners) {
    Imgproc.polylines(
        right, List.of(polygon(corners, 1)), true, YELLOW, 2 * thickness(), Imgproc.LINE_AA);
  }

  static MatOfPoint polygon(List<Corner> corners, double scale) {
    return new MatOfPoint(
        corners.stream()
            .map(at -> new Point(Math.rint(at.x() * scale), Math.rint(at.y() * scale)))
            .toArray(Point[]::new));
  }

  /** An even sample, as all would hide the images. */
  static List<Match> some(List<Match> matches) {
    int count = Math.min(MOST_SHOWN, matches.size());
    return IntStream.range(0, count)
        .mapToObj(i -> matches.get((int) ((long) i * matches.size() / count)))
        .toList();
  }

  /** Matches that no fit confirms, in red. */
  Mat unverified(List<Match> matches) {
    return draw(matches, RED);
  }

  private Mat draw(List<Match> matches, Scalar color) {
    DMatch[] shown =
        some(matches).stream()
            .map(match -> new DMatch(match.query(), match.row(), match.distance()))
            .toArray(DMatch[]::new);
    Mat picture = new Mat();
    Features2d.drawMatches(
        left,
        points(first),
        right,
        points(second),
        new MatOfDMatch(shown),
        picture,
        thickness(),
        color,
        color,
        new MatOfByte(),
        Features2d.DrawMatchesFlags_NOT_DRAW_SINGLE_POINTS);
    return picture;
  }

  private static MatOfKeyPoint points(View view) {
    Keypoints found = view.features().keypoints().orElseThrow();
    KeyPoint[] points = new KeyPoint[found.size()];
    Arrays.setAll(points, i -> new KeyPoint(found.x(i), found.y(i), 1));
    return new MatOfKeyPoint(points);
  }

  private int thickness() {
    return 1 + (left.cols() + right.cols()) / (2 * PIXELS_PER_THICKNESS);
  }
}
