package org.tiepoint.opencv;

import org.opencv.core.Mat;
import org.opencv.features2d.DescriptorMatcher;
import org.tiepoint.compat.SequenceSuite;

class SequenceTest extends SequenceSuite<Mat, DescriptorMatcher> {
  SequenceTest() {
    super(OpenCvAdapter.INSTANCE);
  }
}
