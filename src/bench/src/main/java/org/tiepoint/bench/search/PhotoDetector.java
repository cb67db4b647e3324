package org.tiepoint.bench.search;

import java.nio.file.Path;
import java.util.Locale;
import org.opencv.features2d.Feature2D;

/** The detectors that are compared, at 2,000 features an image. */
enum PhotoDetector {
  SIFT,
  ORB;

  static final int FEATURES = 2000;

  Feature2D create() {
    return this == SIFT
        ? org.opencv.features2d.SIFT.create(FEATURES)
        : org.opencv.features2d.ORB.create(FEATURES);
  }

  Path file(Path folder) {
    return folder.resolve(name().toLowerCase(Locale.ROOT) + ".tpm");
  }
}
