package org.tiepoint.samples.opencv;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.verify.Intrinsics;

/**
 * The frames of a drive, with its camera and its true path.
 *
 * @param path for each frame, metres to the right of the first and ahead of it
 */
record Drive(IntFunction<Mat> frames, Intrinsics camera, List<Point> path) {
  /** From a KITTI odometry sequence: calib.txt, poses.txt, and the frames in image_0 or image_l. */
  static Drive read(Path folder) throws IOException {
    Path images = folder.resolve(Files.exists(folder.resolve("image_0")) ? "image_0" : "image_l");
    List<Path> files = Pictures.list(images);
    double[] lens = numbers(folder.resolve("calib.txt"));
    double[] poses = numbers(folder.resolve("poses.txt"));
    List<Point> path = new ArrayList<>();
    for (int frame = 0; frame < Math.min(files.size(), poses.length / 12); frame++) {
      path.add(new Point(poses[12 * frame + 3], poses[12 * frame + 11]));
    }
    Intrinsics camera = new Intrinsics(lens[0], lens[5], lens[2], lens[6]);
    return new Drive(frame -> Pictures.read(files.get(frame)), camera, path);
  }

  private static double[] numbers(Path file) throws IOException {
    return Pattern.compile("\\s+")
        .splitAsStream(Files.readString(file).strip())
        .filter(word -> !word.endsWith(":"))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** Stands in for a car: it swerves towards three photographs that stand at different depths. */
  static Drive pastPosters() {
    List<Mat> posters =
        Stream.of("leuvenA.jpg", "box.png", "astronaut.png")
            .map(name -> Pictures.shrunk(Pictures.read(Pictures.TEST_IMAGES.resolve(name)), 300))
            .toList();
    List<Point> path = new ArrayList<>();
    for (int frame = 0; frame < 4; frame++) {
      path.add(new Point(0.2 * frame * (frame + 1), 1.3 * frame));
    }
    Intrinsics camera = new Intrinsics(500, 500, 400, 150);
    return new Drive(frame -> view(posters, camera, path.get(frame)), camera, path);
  }

  private static Mat view(List<Mat> posters, Intrinsics camera, Point from) {
    Mat view = Mat.zeros(300, 800, CvType.CV_8UC3);
    // The left edge, top, width and depth of each, in metres, the farthest first.
    double[][] places = {{-3, -4, 10, 26}, {3.5, -1, 4, 14}, {-5, -2, 4, 12}};
    for (int i = 0; i < places.length; i++) {
      Mat poster = posters.get(i);
      double pixels = camera.fx() / (places[i][3] - from.y);
      double scale = pixels * places[i][2] / poster.cols();
      Mat warp = new Mat(2, 3, CvType.CV_64F);
      warp.put(0, 0, scale, 0, camera.cx() + pixels * (places[i][0] - from.x));
      warp.put(1, 0, 0, scale, camera.cy() + pixels * places[i][1]);
      Imgproc.warpAffine(
          poster, view, warp, view.size(), Imgproc.INTER_LINEAR, Core.BORDER_TRANSPARENT);
    }
    return view;
  }
}
