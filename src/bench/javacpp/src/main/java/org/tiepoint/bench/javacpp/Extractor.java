package org.tiepoint.bench.javacpp;

import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_GRAYSCALE;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imread;

import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_features2d.Feature2D;
import org.bytedeco.opencv.opencv_features2d.KeyPointsFilter;
import org.bytedeco.opencv.opencv_features2d.ORB;
import org.bytedeco.opencv.opencv_features2d.SIFT;
import org.bytedeco.opencv.opencv_xfeatures2d.BEBLID;
import org.bytedeco.opencv.opencv_xfeatures2d.BriefDescriptorExtractor;
import org.bytedeco.opencv.opencv_xfeatures2d.DAISY;
import org.bytedeco.opencv.opencv_xfeatures2d.FREAK;
import org.bytedeco.opencv.opencv_xfeatures2d.SURF;
import org.tiepoint.data.Metric;

/** Thresholds are low, so that even a small image gives enough rows for an index. */
record Extractor(String name, Metric metric) {
  Mat describe(String image, int rows) {
    Mat gray = imread(image, IMREAD_GRAYSCALE);
    if (gray.empty()) {
      throw new IllegalArgumentException("cannot read the image " + image);
    }
    Feature2D extractor = extractor(rows);
    boolean onlyDescribes = name.matches("brief|freak|beblid|daisy");
    KeyPointVector keypoints = new KeyPointVector();
    (onlyDescribes ? SURF.create(5, 4, 3, false, true) : extractor).detect(gray, keypoints);
    if (!(extractor instanceof ORB)) {
      KeyPointsFilter.retainBest(keypoints, rows);
    }
    Mat descriptors = new Mat();
    extractor.compute(gray, keypoints, descriptors);
    return descriptors;
  }

  private Feature2D extractor(int rows) {
    return switch (name) {
      case "sift" -> SIFT.create();
      case "byte-sift" -> SIFT.create(rows, 3, 0.005, 10, 1.6, CV_8U, false);
      case "surf" -> SURF.create(5, 4, 3, false, false);
      case "surf-128" -> SURF.create(5, 4, 3, true, false);
      case "orb-wta3" -> ORB.create(rows, 1.2f, 8, 31, 0, 3, ORB.HARRIS_SCORE, 31, 10);
      case "brief" -> BriefDescriptorExtractor.create();
      case "freak" -> FREAK.create();
      case "beblid" -> BEBLID.create(1.5f);
      case "daisy" -> DAISY.create();
      default -> throw new IllegalArgumentException("no detector is called " + name);
    };
  }
}
