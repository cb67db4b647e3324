package org.tiepoint.cli.internal.commands;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.opencv.core.CvType;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.Detector;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/** One image's features in OpenCV's types, as a user of the drop-in matcher holds them. */
record View(Path file, KeyPoint[] points, Mat descriptors) {
  static View of(Path file, Mat gray, Detector detector, int maxFeatures) {
    Features features = detector.detect(gray, maxFeatures);
    Keypoints found = features.keypoints().orElseThrow();
    KeyPoint[] points =
        IntStream.range(0, found.size())
            .mapToObj(i -> new KeyPoint(found.x(i), found.y(i), 1))
            .toArray(KeyPoint[]::new);
    return new View(file, points, mat(features.descriptors()));
  }

  private static Mat mat(Descriptors rows) {
    boolean floats = rows.type() == Descriptors.Type.FLOAT;
    Mat mat = new Mat(rows.rows(), rows.width(), floats ? CvType.CV_32F : CvType.CV_8U);
    if (rows.rows() > 0 && floats) {
      mat.put(0, 0, rows.toFloats());
    } else if (rows.rows() > 0) {
      mat.put(0, 0, rows.toBytes());
    }
    return mat;
  }
}
