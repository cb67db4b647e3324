package org.tiepoint.cli.internal.images;

import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;

/** Frees matrices at the end of a block. The collector cannot see their size, and would be late. */
public final class MatScope implements AutoCloseable {
  private final List<Mat> mats = new ArrayList<>();

  public Mat empty() {
    return own(new Mat());
  }

  public <M extends Mat> M own(M mat) {
    mats.add(mat);
    return mat;
  }

  @Override
  public void close() {
    mats.forEach(Mat::release);
  }
}
