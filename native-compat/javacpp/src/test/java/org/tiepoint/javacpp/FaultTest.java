package org.tiepoint.javacpp;

import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_features2d.DescriptorMatcher;
import org.tiepoint.compat.FaultSuite;

class FaultTest extends FaultSuite<Mat, DescriptorMatcher> {
  FaultTest() {
    super(JavaCppAdapter.INSTANCE);
  }
}
