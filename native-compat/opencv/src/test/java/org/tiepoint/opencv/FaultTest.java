package org.tiepoint.opencv;

import org.opencv.core.Mat;
import org.opencv.features2d.DescriptorMatcher;
import org.tiepoint.compat.FaultSuite;

class FaultTest extends FaultSuite<Mat, DescriptorMatcher> {
  FaultTest() {
    super(OpenCvAdapter.INSTANCE);
  }
}
