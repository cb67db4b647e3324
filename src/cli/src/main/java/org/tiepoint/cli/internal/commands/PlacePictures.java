package org.tiepoint.cli.internal.commands;

import java.nio.file.Path;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.find.Place;
import org.tiepoint.verify.Corner;

/** The pictures that {@code find} writes. */
final class PlacePictures {
  private static final int PIXELS_PER_THICKNESS = 3000;
  private static final int MOST_INLIERS_SHOWN = 200;

  private PlacePictures() {}

  /** The object beside the scene, with each place's outline in yellow and its inliers in green. */
  static void writeOutlines(Path file, Path objectFile, Path sceneFile, List<Place> places) {
    try (MatScope scope = new MatScope()) {
      Mat object = scope.own(Images.readColor(objectFile));
      Mat scene = scope.own(Images.readColor(sceneFile));
      int width = object.cols() + scene.cols();
      int pen = 2 * (1 + width / PIXELS_PER_THICKNESS);
      for (Place place : places) {
        Imgproc.polylines(
            scene,
            List.of(scope.own(MatchPicture.polygon(place.corners(), 1))),
            true,
            MatchPicture.YELLOW,
            pen,
            Imgproc.LINE_AA);
        List<Corner> inliers = place.inliers();
        for (int i = 0; i < inliers.size(); i += 1 + inliers.size() / MOST_INLIERS_SHOWN) {
          Point spot = new Point(inliers.get(i).x(), inliers.get(i).y());
          Imgproc.circle(scene, spot, pen, MatchPicture.GREEN, -1, Imgproc.LINE_AA);
        }
      }
      Mat both = scope.own(Mat.zeros(Math.max(object.rows(), scene.rows()), width, CvType.CV_8UC3));
      object.copyTo(scope.own(both.submat(new Rect(new Point(0, 0), object.size()))));
      scene.copyTo(scope.own(both.submat(new Rect(new Point(object.cols(), 0), scene.size()))));
      Images.write(file, both);
    }
  }

  /** A place in the object's frame. What lies beyond the scene is white, like a page's margin. */
  static void writeAligned(Path file, Size frame, Mat scene, Place place) {
    try (MatScope scope = new MatScope()) {
      // Warping only samples, so a larger place is warped at its own size and then shrunk.
      double area = Imgproc.contourArea(scope.own(MatchPicture.polygon(place.corners(), 1)));
      int times =
          (int)
              Math.max(1, Math.rint(Math.sqrt(Math.min(area, scene.size().area()) / frame.area())));
      double[] matrix = place.transform();
      for (int row = 0; row < matrix.length; row += 3) {
        matrix[row + 2] += (matrix[row] + matrix[row + 1]) * (0.5 / times - 0.5);
        matrix[row] /= times;
        matrix[row + 1] /= times;
      }
      Mat transform = scope.own(new Mat(3, 3, CvType.CV_64F));
      transform.put(0, 0, matrix);
      Mat aligned = scope.empty();
      Imgproc.warpPerspective(
          scene,
          aligned,
          transform,
          new Size(times * frame.width, times * frame.height),
          Imgproc.INTER_CUBIC | Imgproc.WARP_INVERSE_MAP,
          Core.BORDER_CONSTANT,
          Scalar.all(255));
      Imgproc.resize(aligned, aligned, frame, 0, 0, Imgproc.INTER_AREA);
      Images.write(file, aligned);
    }
  }
}
