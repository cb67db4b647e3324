package org.tiepoint.cli.internal.commands;

import java.util.Arrays;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.DMatch;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.MatOfPoint;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.Features2d;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;

/** Two images side by side, with lines between their matches. */
final class MatchPicture {
  private static final Scalar GREEN = new Scalar(0, 220, 0);
  private static final Scalar RED = new Scalar(0, 0, 255);
  private static final Scalar YELLOW = new Scalar(0, 220, 255);

  /** More lines would hide the images. */
  private static final int MOST_LINES = 200;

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

  /** The inliers in green, and the first image's outline in the second. */
  Mat verified(Homography homography) {
    int width = left.cols();
    int height = left.rows();
    MatOfPoint2f corners =
        new MatOfPoint2f(
            new Point(0, 0), new Point(width, 0), new Point(width, height), new Point(0, height));
    Core.perspectiveTransform(corners, corners, homography.matrix());
    MatOfPoint outline = new MatOfPoint(corners.toArray());
    if (Imgproc.isContourConvex(outline)) {
      Imgproc.polylines(right, List.of(outline), true, YELLOW, 2 * thickness(), Imgproc.LINE_AA);
    }
    return draw(homography.inliers(), GREEN);
  }

  /** Matches that no homography confirms, in red. */
  Mat unverified(List<Match> matches) {
    return draw(matches, RED);
  }

  private Mat draw(List<Match> matches, Scalar color) {
    DMatch[] shown = new DMatch[Math.min(MOST_LINES, matches.size())];
    for (int i = 0; i < shown.length; i++) {
      Match match = matches.get((int) ((long) i * matches.size() / shown.length));
      shown[i] = new DMatch(match.query(), match.row(), match.distance());
    }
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
