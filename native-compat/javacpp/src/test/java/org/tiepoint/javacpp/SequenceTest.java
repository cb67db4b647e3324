package org.tiepoint.javacpp;

import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_features2d.DescriptorMatcher;
import org.tiepoint.compat.SequenceSuite;

class SequenceTest extends SequenceSuite<Mat, DescriptorMatcher> {
  SequenceTest() {
    super(JavaCppAdapter.INSTANCE);
  }
}
