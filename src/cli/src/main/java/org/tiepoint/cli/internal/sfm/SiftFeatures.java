package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import org.opencv.core.CvType;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.SIFT;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.cli.internal.images.Photo;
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

  static SiftFeatures detect(Photo photo, int maxFeatures) {
    try (MatScope scope = new MatScope()) {
      Mat rows = scope.empty();
      MatOfKeyPoint found = scope.own(new MatOfKeyPoint());
      // SIFT would take its strongest first and mask them afterwards.
      boolean masked = !photo.mask.empty();
      // Without precise upscaling, every position is a quarter of a pixel off.
      SIFT sift = SIFT.create(masked ? 0 : maxFeatures, 3, CONTRAST, 10, 1.6, CvType.CV_32F, true);
      Detector.run(sift, photo, found, rows);
      KeyPoint[] points = found.toArray();
      int[] kept = Detector.strongest(points, masked ? maxFeatures : points.length);
      return new SiftFeatures(
          keypoints(
              Arrays.stream(kept).mapToObj(i -> points[i]).toArray(KeyPoint[]::new),
              photo.scaleX(),
              photo.scaleY()),
          rootSift(rows, kept));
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

  private static byte[] rootSift(Mat rows, int[] kept) {
    float[] values = new float[rows.rows() * ColmapRules.WIDTH];
    if (values.length > 0) {
      rows.get(0, 0, values);
    }
    float[] roots = Descriptors.ofFloats(values, ColmapRules.WIDTH).rootSift().toFloats();
    byte[] bytes = new byte[kept.length * ColmapRules.WIDTH];
    for (int i = 0; i < bytes.length; i++) {
      float root = roots[kept[i / ColmapRules.WIDTH] * ColmapRules.WIDTH + i % ColmapRules.WIDTH];
      bytes[i] = (byte) Math.min(255, Math.round(ColmapRules.LENGTH * root));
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
