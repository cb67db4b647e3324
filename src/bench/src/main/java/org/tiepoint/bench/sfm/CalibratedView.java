package org.tiepoint.bench.sfm;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.DMatch;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.features2d.Feature2D;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.opencv.TiepointMatcher;

/** An image's features in OpenCV's types. */
record CalibratedView(Mat descriptors, MatOfKeyPoint keypoints, Point[] positions) {
  static CalibratedView of(Path file, Supplier<Feature2D> detector) {
    Mat image = Images.readGray(file);
    MatOfKeyPoint keypoints = new MatOfKeyPoint();
    Mat descriptors = new Mat();
    detector.get().detectAndCompute(image, new Mat(), keypoints, descriptors);
    return new CalibratedView(
        descriptors,
        keypoints,
        Arrays.stream(keypoints.toArray()).map(point -> point.pt).toArray(Point[]::new));
  }

  CalibratedView with(Mat otherDescriptors) {
    return new CalibratedView(otherDescriptors, keypoints, positions);
  }

  /** The same features, where a homography takes them. */
  CalibratedView movedBy(Mat homography) {
    MatOfPoint2f moved = new MatOfPoint2f(positions);
    Core.perspectiveTransform(moved, moved, homography);
    Point[] places = moved.toArray();
    KeyPoint[] points = keypoints.toArray();
    for (int i = 0; i < points.length; i++) {
      points[i].pt = places[i];
    }
    return new CalibratedView(descriptors, new MatOfKeyPoint(points), places);
  }

  DMatch[] match(TiepointMatcher matcher, CalibratedView train, MatchOptions options) {
    MatOfDMatch matches = new MatOfDMatch();
    matcher.match(descriptors, keypoints, train.descriptors, train.keypoints, matches, options);
    return matches.toArray();
  }

  /** Estimated from matches, as a program that knows no truth would. */
  Mat homographyTo(CalibratedView train, DMatch[] matches) {
    return Calib3d.findHomography(
        new MatOfPoint2f(
            Arrays.stream(matches).map(m -> positions[m.queryIdx]).toArray(Point[]::new)),
        new MatOfPoint2f(
            Arrays.stream(matches).map(m -> train.positions[m.trainIdx]).toArray(Point[]::new)),
        Calib3d.RANSAC,
        3);
  }
}
