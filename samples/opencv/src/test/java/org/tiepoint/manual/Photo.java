package org.tiepoint.manual;

import java.nio.file.Path;
import java.util.stream.IntStream;
import nu.pattern.OpenCV;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.match.Features;
import org.tiepoint.opencv.Mats;

/** The SIFT features of a test image, in each form that the manual uses. */
record Photo(Mat image, Mat descriptors, MatOfKeyPoint keypoints) {
  static final Photo BOX = of("box.png");
  static final Photo SCENE = of("box_in_scene.png");

  private static Photo of(String name) {
    OpenCV.loadLocally();
    Path file = Path.of(System.getProperty("tiepoint.root"), "test-images", name);
    Photo photo = new Photo(Imgcodecs.imread(file.toString()), new Mat(), new MatOfKeyPoint());
    SIFT.create().detectAndCompute(photo.image, new Mat(), photo.keypoints, photo.descriptors);
    return photo;
  }

  Features features() {
    return Mats.features(descriptors, keypoints);
  }

  float[] values() {
    return Mats.descriptors(descriptors).toFloats();
  }

  float[] xy() {
    float[] xy = new float[2 * keypoints.rows()];
    points(IntStream.range(0, keypoints.rows())).get(0, 0, xy);
    return xy;
  }

  MatOfPoint2f points(IntStream rows) {
    KeyPoint[] all = keypoints.toArray();
    return new MatOfPoint2f(rows.mapToObj(row -> all[row].pt).toArray(Point[]::new));
  }
}
