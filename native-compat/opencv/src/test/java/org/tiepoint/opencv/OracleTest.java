package org.tiepoint.opencv;

import org.opencv.core.Mat;
import org.opencv.features2d.DescriptorMatcher;
import org.tiepoint.compat.OracleSuite;

class OracleTest extends OracleSuite<Mat, DescriptorMatcher> {
  OracleTest() {
    super(OpenCvAdapter.INSTANCE);
  }
}
