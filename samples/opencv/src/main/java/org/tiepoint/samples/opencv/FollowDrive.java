package org.tiepoint.samples.opencv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.ORB;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Tracks;
import org.tiepoint.opencv.TiepointMatcher;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Pose;

/**
 * Follows a drive from frame to frame, and draws its path beside the true one to drive.png.
 * Argument: {@code [FOLDER]}, of a KITTI odometry sequence.
 */
public final class FollowDrive {
  private static final int SIDE = 600;

  private FollowDrive() {}

  public static void main(String[] args) throws IOException {
    TiepointMatcher.warmUp();
    OpenCV.loadLocally();
    Drive drive = args.length > 0 ? Drive.read(Path.of(args[0])) : Drive.pastPosters();
    List<Point> truth = drive.path();

    Mat toWorld = Mat.eye(4, 4, CvType.CV_64F);
    List<Point> path = new ArrayList<>(List.of(new Point()));
    Tracks tracks = new Tracks();
    TiepointMatcher.create()
        .verifier()
        .cameras(drive.camera(), drive.camera())
        .matchPairs(
            frame -> describe(drive.frames().apply(frame)),
            ImagePairs.sequential(truth.size(), 1),
            MatchOptions.ratio(0.8f).orLocallyAffine(),
            Geometry.FUNDAMENTAL,
            (pair, result) -> {
              tracks.add(pair, result.inliers());
              // One camera cannot tell how far it went, so the truth stands in for a speedometer.
              double metres = distance(truth.get(pair.query()), truth.get(pair.train()));
              result.pose().ifPresent(pose -> advance(toWorld, pose, metres));
              path.add(new Point(toWorld.get(0, 3)[0], toWorld.get(2, 3)[0]));
            });

    double off = distance(path.get(path.size() - 1), truth.get(truth.size() - 1));
    System.out.printf(
        Locale.ROOT,
        "%d frames, %d tracks; the path ends %.0f cm from the true one%n",
        path.size(),
        tracks.list().size(),
        100 * off);
    Pictures.write("drive.png", draw(path, truth));
  }

  private static Features describe(Mat image) {
    Features features = View.of(image, ORB.create(2000)).features();
    image.release();
    return features;
  }

  /** A pose takes points into the new frame, so its inverse takes the new frame into the old. */
  private static void advance(Mat toWorld, Pose pose, double metres) {
    double[] r = pose.rotation();
    double[] t = pose.translation().orElse(new double[3]);
    Mat step = Mat.eye(4, 4, CvType.CV_64F);
    for (int row = 0; row < 3; row++) {
      step.put(row, 0, r[3 * row], r[3 * row + 1], r[3 * row + 2], metres * t[row]);
    }
    Core.gemm(toWorld.clone(), step.inv(), 1, new Mat(), 0, toWorld);
  }

  private static double distance(Point one, Point other) {
    return Math.hypot(one.x - other.x, one.y - other.y);
  }

  /** From above, with the start in the middle. */
  private static Mat draw(List<Point> path, List<Point> truth) {
    double reach =
        Stream.concat(path.stream(), truth.stream())
            .mapToDouble(at -> distance(at, new Point()))
            .reduce(1, Math::max);
    Mat picture = new Mat(SIDE, SIDE, CvType.CV_8UC3, Scalar.all(255));
    line(picture, truth, reach, "true", new Scalar(170, 170, 170), 6, 30);
    line(picture, path, reach, "found", new Scalar(200, 80, 0), 2, 60);
    return picture;
  }

  private static void line(
      Mat picture, List<Point> path, double reach, String name, Scalar colour, int width, int top) {
    double scale = 0.48 * SIDE / reach;
    Point[] points =
        path.stream()
            .map(at -> new Point(SIDE / 2.0 + scale * at.x, SIDE / 2.0 - scale * at.y))
            .toArray(Point[]::new);
    Imgproc.polylines(
        picture, List.of(new MatOfPoint(points)), false, colour, width, Imgproc.LINE_AA);
    Imgproc.putText(
        picture, name, new Point(15, top), Imgproc.FONT_HERSHEY_SIMPLEX, 0.8, colour, 2);
  }
}
