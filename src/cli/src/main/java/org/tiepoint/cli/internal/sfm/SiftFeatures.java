package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import org.opencv.core.CvType;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Size;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.Images;
import org.tiepoint.data.Descriptors;

/**
 * OpenCV's SIFT of one image, in COLMAP's conventions.
 *
 * @param keypoints x, y, scale and orientation in radians, for each feature
 * @param descriptors RootSIFT as bytes
 */
record SiftFeatures(float[] keypoints, byte[] descriptors) {
  private static final int FIELDS = 4;

  /** COLMAP's default threshold, half of OpenCV's. */
  private static final double CONTRAST = 0.02;

  /** Detects in a copy of at most {@code maxSize} pixels a side, and reports in the original. */
  static SiftFeatures detect(Path image, int maxFeatures, int maxSize) {
    // COLMAP reads pixels as they are stored, so positions must refer to those.
    Mat grey = Images.read(image, Imgcodecs.IMREAD_GRAYSCALE | Imgcodecs.IMREAD_IGNORE_ORIENTATION);
    double shrink = Math.min(1, maxSize / (double) Math.max(grey.cols(), grey.rows()));
    Size size =
        new Size(
            Math.max(1, Math.rint(grey.cols() * shrink)),
            Math.max(1, Math.rint(grey.rows() * shrink)));
    Mat small = new Mat();
    Mat rows = new Mat();
    MatOfKeyPoint points = new MatOfKeyPoint();
    try {
      Imgproc.resize(grey, small, size, 0, 0, Imgproc.INTER_AREA);
      // Without precise upscaling, every position is a quarter of a pixel off.
      SIFT.create(maxFeatures, 3, CONTRAST, 10, 1.6, CvType.CV_32F, true)
          .detectAndCompute(small, new Mat(), points, rows);
      return new SiftFeatures(
          keypoints(points.toArray(), grey.cols() / size.width, grey.rows() / size.height),
          rootSift(rows));
    } finally {
      grey.release();
      small.release();
      rows.release();
      points.release();
    }
  }

  /** The centre of the first pixel is at 0 for OpenCV and at 0.5 for COLMAP. */
  private static float[] keypoints(KeyPoint[] points, double scaleX, double scaleY) {
    float[] fields = new float[FIELDS * points.length];
    int next = 0;
    for (KeyPoint point : points) {
      fields[next++] = (float) ((point.pt.x + 0.5) * scaleX);
      fields[next++] = (float) ((point.pt.y + 0.5) * scaleY);
      fields[next++] = (float) (point.size / 2 * scaleX);
      fields[next++] = (float) Math.toRadians(point.angle);
    }
    return fields;
  }

  private static byte[] rootSift(Mat rows) {
    float[] values = new float[rows.rows() * ColmapRules.WIDTH];
    if (values.length > 0) {
      rows.get(0, 0, values);
    }
    float[] roots = Descriptors.ofFloats(values, ColmapRules.WIDTH).rootSift().toFloats();
    byte[] bytes = new byte[roots.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Math.min(255, Math.round(ColmapRules.LENGTH * roots[i]));
    }
    return bytes;
  }

  /** COLMAP's text format: the count and width, then a keypoint and its descriptor on each line. */
  void writeTo(Writer out) throws IOException {
    int count = keypoints.length / FIELDS;
    out.write(count + " " + ColmapRules.WIDTH + "\n");
    StringBuilder line = new StringBuilder();
    for (int feature = 0; feature < count; feature++) {
      line.setLength(0);
      for (int i = 0; i < FIELDS; i++) {
        line.append(keypoints[FIELDS * feature + i]).append(' ');
      }
      for (int i = 0; i < ColmapRules.WIDTH; i++) {
        line.append(Byte.toUnsignedInt(descriptors[ColmapRules.WIDTH * feature + i])).append(' ');
      }
      line.setCharAt(line.length() - 1, '\n');
      out.append(line);
    }
  }
}
