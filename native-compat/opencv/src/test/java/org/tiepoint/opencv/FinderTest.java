package org.tiepoint.opencv;

import java.util.function.BiFunction;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.tiepoint.compat.FinderSuite;
import org.tiepoint.find.FindOptions;
import org.tiepoint.find.Finding;

class FinderTest extends FinderSuite<Mat> {
  private final OpenCvAdapter adapter = OpenCvAdapter.INSTANCE;

  @Override
  protected BiFunction<Mat, Mat, Finding> finder(Mat object, Mat mask, FindOptions options) {
    return ObjectFinder.of(object, mask, options)::find;
  }

  @Override
  protected Mat image(
      int rows, int columns, int channels, byte[] values, int depth, double factor) {
    Mat view = new Mat(rows, columns + 1, CvType.makeType(depth, channels)).colRange(0, columns);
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
