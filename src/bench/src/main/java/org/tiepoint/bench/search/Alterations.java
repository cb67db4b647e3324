package org.tiepoint.bench.search;

import java.util.Random;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfInt;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** What becomes of a photograph as it is passed round. */
record Alterations(Random random) {
  /** A third to two thirds of each side, from anywhere. */
  Mat cropped(Mat image) {
    int width = (int) (image.cols() * random.nextDouble(1 / 3.0, 2 / 3.0));
    int height = (int) (image.rows() * random.nextDouble(1 / 3.0, 2 / 3.0));
    int x = random.nextInt(image.cols() - width);
    int y = random.nextInt(image.rows() - height);
    return jpeg(image.submat(new Rect(x, y, width, height)), 85);
  }

  /** By any angle, at 0.6 to 1 times the size. */
  Mat turned(Mat image) {
    Point centre = new Point(image.cols() / 2.0, image.rows() / 2.0);
    Mat warp =
        Imgproc.getRotationMatrix2D(centre, random.nextDouble(10, 350), random.nextDouble(0.6, 1));
    Mat turned = new Mat();
    Imgproc.warpAffine(image, turned, warp, image.size());
    return jpeg(turned, 85);
  }

  /** At half to three quarters of the size, and a JPEG quality of 15 to 40. */
  Mat recompressed(Mat image) {
    return jpeg(resized(image, random.nextDouble(0.5, 0.75)), random.nextInt(15, 41));
  }

  Mat reuploaded(Mat image) {
    return jpeg(resized(image, random.nextDouble(0.8, 1)), random.nextInt(60, 96));
  }

  static Mat resized(Mat image, double scale) {
    Mat resized = new Mat();
    Imgproc.resize(image, resized, new Size(), scale, scale, Imgproc.INTER_AREA);
    return resized;
  }

  private static Mat jpeg(Mat image, int quality) {
    MatOfByte bytes = new MatOfByte();
    Imgcodecs.imencode(".jpg", image, bytes, new MatOfInt(Imgcodecs.IMWRITE_JPEG_QUALITY, quality));
    return Imgcodecs.imdecode(bytes, Imgcodecs.IMREAD_GRAYSCALE);
  }
}
