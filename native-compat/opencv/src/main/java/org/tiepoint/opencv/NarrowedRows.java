package org.tiepoint.opencv;

import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.tiepoint.data.Descriptors;

/** Reads a matrix of floats as bytes, a block at a time, for as long as that loses nothing. */
final class NarrowedRows implements Descriptors.Source<byte[]>, AutoCloseable {
  private final Mat floats;
  private final Mat bytes = new Mat();
  private final Mat back = new Mat();
  private final Mat equal = new Mat();
  private boolean exact = true;

  NarrowedRows(Mat floats) {
    this.floats = floats;
  }

  boolean isExact() {
    return exact;
  }

  /** Returns whether these rows, and all before, hold only bytes. */
  boolean narrow(int firstRow, int count) {
    if (exact) {
      Mat block = floats.rowRange(firstRow, firstRow + count);
      block.convertTo(bytes, CvType.CV_8U);
      bytes.convertTo(back, CvType.CV_32F);
      // Equal ones are counted, as a NaN equals nothing.
      Core.compare(block, back, equal, Core.CMP_EQ);
      exact = Core.countNonZero(equal) == count * floats.cols();
      block.release();
    }
    return exact;
  }

  @Override
  public void read(int firstRow, int count, byte[] into) {
    if (narrow(firstRow, count)) {
      bytes.get(0, 0, into);
    }
  }

  @Override
  public void close() {
    bytes.release();
    back.release();
    equal.release();
  }
}
