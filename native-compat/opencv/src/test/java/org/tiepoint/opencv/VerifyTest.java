package org.tiepoint.opencv;

import org.opencv.core.MatOfKeyPoint;
import org.tiepoint.compat.VerifySuite;
import org.tiepoint.match.Features;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Verifier;

class VerifyTest extends VerifySuite {
  private final OpenCvAdapter adapter = OpenCvAdapter.INSTANCE;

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
    MatOfKeyPoint keypoints = new MatOfKeyPoint();
    return Mats.features(adapter.describe(image, "sift", keypoints), keypoints);
  }
}
