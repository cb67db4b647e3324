package org.tiepoint.samples.opencv;

import java.util.Arrays;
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
import org.tiepoint.match.Features;
import org.tiepoint.opencv.Mats;

/** An image with its features. */
record View(Mat image, MatOfKeyPoint points, Mat descriptors) {
  static View of(Mat image, Feature2D detector) {
    View view = new View(image, new MatOfKeyPoint(), new Mat());
    detector.detectAndCompute(image, new Mat(), view.points, view.descriptors);
    return view;
  }

  Features features() {
    return Mats.features(descriptors, points);
  }

  /** The map from this image to the other that most matches agree with. */
  Mat homographyTo(View other, MatOfDMatch matches) {
    DMatch[] pairs = matches.toArray();
    KeyPoint[] own = points.toArray();
    KeyPoint[] others = other.points.toArray();
    Point[] from = Arrays.stream(pairs).map(pair -> own[pair.queryIdx].pt).toArray(Point[]::new);
    Point[] to = Arrays.stream(pairs).map(pair -> others[pair.trainIdx].pt).toArray(Point[]::new);
    Mat inliers = new Mat();
    Mat homography =
        pairs.length < 4
            ? new Mat()
            : Calib3d.findHomography(
                new MatOfPoint2f(from), new MatOfPoint2f(to), Calib3d.RANSAC, 3, inliers);
    // Any four matches fit some homography, and a few more do by chance.
    if (homography.empty() || Core.countNonZero(inliers) < 10) {
      throw new IllegalArgumentException("the images have too little in common");
    }
    return homography;
  }

  /** Where a homography takes the image's corners. */
  Point[] outline(Mat homography) {
    int width = image.cols();
    int height = image.rows();
    MatOfPoint2f corners =
        new MatOfPoint2f(
            new Point(0, 0), new Point(width, 0), new Point(width, height), new Point(0, height));
    Core.perspectiveTransform(corners, corners, homography);
    return corners.toArray();
  }
}
