package org.tiepoint.opencv;

import org.opencv.core.Mat;
import org.opencv.features2d.DescriptorMatcher;
import org.tiepoint.compat.FileSuite;

class FileTest extends FileSuite<Mat, DescriptorMatcher> {
  FileTest() {
    super(OpenCvAdapter.INSTANCE);
  }
}
