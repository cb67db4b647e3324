package org.tiepoint.bench.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.DMatch;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.features2d.FlannBasedMatcher;
import org.tiepoint.match.Keypoints;

/** The usual search with OpenCV: FLANN and RANSAC on each stored image. Its indexes are kept. */
final class EachInTurn {
  private static final int LEAST_INLIERS = 15;

  private final List<ListedPhoto> stored;
  private final List<FlannBasedMatcher> indexes = new ArrayList<>();

  EachInTurn(List<ListedPhoto> photos) {
    stored = photos.stream().filter(photo -> photo.rows() >= LEAST_INLIERS).toList();
    for (ListedPhoto photo : stored) {
      FlannBasedMatcher flann = FlannBasedMatcher.create();
      flann.add(List.of(matrix(photo)));
      flann.train();
      indexes.add(flann);
    }
  }

  /** The image with most inliers, if it has enough. */
  Optional<ListedPhoto> best(ListedPhoto query, int first, int step) {
    Mat rows = matrix(query);
    Optional<ListedPhoto> best = Optional.empty();
    int most = LEAST_INLIERS - 1;
    for (int image = first; image < stored.size(); image += step) {
      int inliers = inliers(query, rows, image);
      if (inliers > most) {
        most = inliers;
        best = Optional.of(stored.get(image));
      }
    }
    return best;
  }

  private int inliers(ListedPhoto query, Mat rows, int image) {
    List<MatOfDMatch> nearest = new ArrayList<>();
    indexes.get(image).knnMatch(rows, nearest, 2);
    List<Point> from = new ArrayList<>();
    List<Point> to = new ArrayList<>();
    for (MatOfDMatch row : nearest) {
      DMatch[] two = row.toArray();
      row.release();
      if (two[0].distance < 0.8f * two[1].distance) {
        from.add(point(query, two[0].queryIdx));
        to.add(point(stored.get(image), two[0].trainIdx));
      }
    }
    if (from.size() < LEAST_INLIERS) {
      return 0;
    }
    Mat mask = new Mat();
    Mat homography = Calib3d.findHomography(points(from), points(to), Calib3d.RANSAC, 3, mask);
    return homography.empty() ? 0 : Core.countNonZero(mask);
  }

  private static Point point(ListedPhoto photo, int index) {
    Keypoints points = photo.features().keypoints().orElseThrow();
    return new Point(points.x(index), points.y(index));
  }

  private static MatOfPoint2f points(List<Point> points) {
    return new MatOfPoint2f(points.toArray(Point[]::new));
  }

  private static Mat matrix(ListedPhoto photo) {
    Mat matrix = new Mat(photo.rows(), photo.features().descriptors().width(), CvType.CV_32F);
    matrix.put(0, 0, photo.features().descriptors().toFloats());
    return matrix;
  }
}
