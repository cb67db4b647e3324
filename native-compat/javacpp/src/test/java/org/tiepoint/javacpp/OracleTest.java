package org.tiepoint.javacpp;

import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_features2d.DescriptorMatcher;
import org.junit.jupiter.api.Tag;
import org.tiepoint.compat.OracleSuite;

@Tag("slow")
class OracleTest extends OracleSuite<Mat, DescriptorMatcher> {
  OracleTest() {
    super(JavaCppAdapter.INSTANCE);
  }
}
