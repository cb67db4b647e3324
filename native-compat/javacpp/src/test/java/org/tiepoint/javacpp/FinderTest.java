package org.tiepoint.javacpp;

import java.util.function.BiFunction;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.opencv_core.Mat;
import org.tiepoint.compat.FinderSuite;
import org.tiepoint.find.FindOptions;
import org.tiepoint.find.Finding;

class FinderTest extends FinderSuite<Mat> {
  private final JavaCppAdapter adapter = JavaCppAdapter.INSTANCE;

  @Override
  protected BiFunction<Mat, Mat, Finding> finder(Mat object, Mat mask, FindOptions options) {
    return ObjectFinder.of(object, mask, options)::find;
  }

  @Override
  protected Mat image(
      int rows, int columns, int channels, byte[] values, int depth, double factor) {
    Mat view =
        new Mat(rows, columns + 1, opencv_core.CV_MAKETYPE(depth, channels)).colRange(0, columns);
    adapter
        .binding()
        .byteMatrix(rows, columns * channels, values)
        .reshape(channels)
        .convertTo(view, depth, factor, 0);
    return view;
  }

  @Override
  protected Mat empty() {
    return new Mat();
  }
}
