package org.tiepoint.samples.opencv;

import java.nio.file.Path;
import java.util.List;
import nu.pattern.OpenCV;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.Features2d;
import org.opencv.features2d.SIFT;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.match.Guide;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.opencv.Mats;
import org.tiepoint.opencv.TiepointMatcher;

/** Finds a flat object in a scene, and draws object.png. Arguments: {@code [OBJECT [SCENE]]}. */
public final class FindObject {
  private FindObject() {}

  public static void main(String[] args) {
    OpenCV.loadLocally();
    Path objectFile = args.length > 0 ? Path.of(args[0]) : Pictures.TEST_IMAGES.resolve("box.png");
    Path sceneFile =
        args.length > 1 ? Path.of(args[1]) : Pictures.TEST_IMAGES.resolve("box_in_scene.png");
    View object = View.of(Pictures.read(objectFile), SIFT.create());
    View scene = View.of(Pictures.read(sceneFile), SIFT.create());

    TiepointMatcher matcher = TiepointMatcher.create();
    MatOfDMatch good = new MatOfDMatch();
    matcher.ratioMatch(object.descriptors(), scene.descriptors(), good, 0.8f);
    Mat homography = object.homographyTo(scene, good);

    // Knowing where to look drops the wrong matches, and recovers some that the ratio test lost.
    MatchOptions guided =
        MatchOptions.ratio(0.8f)
            .guidedBy(Guide.homography(Mats.values(homography), 3))
            .maxDistance(300)
            .oneToOne();
    matcher.match(
        object.descriptors(), object.points(), scene.descriptors(), scene.points(), good, guided);

    Point[] outline = object.outline(homography);
    System.out.println(
        good.rows() + " matches; corner at " + (int) outline[0].x + ", " + (int) outline[0].y);
    Imgproc.polylines(
        scene.image(), List.of(new MatOfPoint(outline)), true, new Scalar(0, 220, 255), 3);
    Mat picture = new Mat();
    Features2d.drawMatches(
        object.image(),
        object.points(),
        scene.image(),
        scene.points(),
        good,
        picture,
        new Scalar(0, 255, 0),
        Scalar.all(0),
        new MatOfByte(),
        Features2d.DrawMatchesFlags_NOT_DRAW_SINGLE_POINTS);
    Pictures.write("object.png", picture);
  }
}
