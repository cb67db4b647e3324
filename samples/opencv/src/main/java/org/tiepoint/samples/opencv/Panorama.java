package org.tiepoint.samples.opencv;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.features2d.SIFT;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.opencv.TiepointMatcher;

/**
 * Stitches images, each of which overlaps the one before, into panorama.png. Arguments: {@code
 * [IMAGE...]}.
 */
public final class Panorama {
  private Panorama() {}

  public static void main(String[] args) {
    TiepointMatcher.warmUp();
    OpenCV.loadLocally();
    List<Mat> images =
        args.length == 0
            ? Pictures.pan(3, 340, 5)
            : Arrays.stream(args)
                .map(file -> Pictures.shrunk(Pictures.read(Path.of(file)), 1200))
                .toList();
    List<View> views = images.stream().map(image -> View.of(image, SIFT.create())).toList();

    TiepointMatcher matcher = TiepointMatcher.create();
    MatchOptions options = MatchOptions.ratio(0.8f).mutual();
    List<Mat> toFirst = new ArrayList<>(List.of(Mat.eye(3, 3, CvType.CV_64F)));
    for (int i = 1; i < views.size(); i++) {
      View view = views.get(i);
      View before = views.get(i - 1);
      MatOfDMatch good = new MatOfDMatch();
      matcher.match(
          view.descriptors(), view.points(), before.descriptors(), before.points(), good, options);
      System.out.println("Images " + (i - 1) + " and " + i + ": " + good.rows() + " matches");
      toFirst.add(toFirst.get(i - 1).matMul(view.homographyTo(before, good)));
    }
    // The plane of the middle image stretches the others least.
    Mat toMiddle = toFirst.get(views.size() / 2).inv();
    Pictures.write("panorama.png", stitch(views, toFirst.stream().map(toMiddle::matMul).toList()));
  }

  private static Mat stitch(List<View> views, List<Mat> homographies) {
    List<Point> corners = new ArrayList<>();
    for (int i = 0; i < views.size(); i++) {
      corners.addAll(List.of(views.get(i).outline(homographies.get(i))));
    }
    Rect bounds = Imgproc.boundingRect(new MatOfPoint2f(corners.toArray(Point[]::new)));
    if ((double) bounds.width * bounds.height > 1e8) {
      throw new IllegalArgumentException("the views span too wide an angle for one plane");
    }
    Mat shift = new Mat(3, 3, CvType.CV_64F);
    shift.put(0, 0, 1, 0, -bounds.x, 0, 1, -bounds.y, 0, 0, 1);
    Mat canvas = Mat.zeros(bounds.size(), CvType.CV_8UC3);
    for (int i = 0; i < views.size(); i++) {
      Imgproc.warpPerspective(
          views.get(i).image(),
          canvas,
          shift.matMul(homographies.get(i)),
          bounds.size(),
          Imgproc.INTER_LINEAR,
          Core.BORDER_TRANSPARENT);
    }
    return canvas;
  }
}
