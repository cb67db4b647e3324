package org.tiepoint.javacpp;

import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_features2d.DescriptorMatcher;
import org.tiepoint.compat.FileSuite;

class FileTest extends FileSuite<Mat, DescriptorMatcher> {
  FileTest() {
    super(JavaCppAdapter.INSTANCE);
  }
}
