package org.tiepoint.javacpp;

import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.tiepoint.compat.VerifySuite;
import org.tiepoint.match.Features;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Verifier;

class VerifyTest extends VerifySuite {
  private final JavaCppAdapter adapter = JavaCppAdapter.INSTANCE;

  @Override
  protected Estimator estimator() {
    return new OpenCvEstimator();
  }

  @Override
  protected Verifier verifier() {
    return TiepointMatcher.create().verifier();
  }

  @Override
  protected Features sift(String image) {
    KeyPointVector keypoints = new KeyPointVector();
    return Mats.features(adapter.describe(image, "sift", 3000, keypoints), keypoints);
  }
}
