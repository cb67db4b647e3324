package org.tiepoint.cli.internal.images;

import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** A grey image as a detector sees it: perhaps shrunk, and perhaps masked. It owns its matrices. */
public final class Photo implements AutoCloseable {
  public final Mat gray;

  /** Zero where no feature may lie; empty if all may. */
  public final Mat mask = new Mat();

  /** Of the original. */
  public final int width;

  public final int height;

  public Photo(Mat gray) {
    this.gray = gray;
    width = gray.cols();
    height = gray.rows();
  }

  /** Leaves out the pixels where an image of the original's size is black. */
  public void setMask(Mat image) {
    Imgproc.threshold(image, mask, 0, 255, Imgproc.THRESH_BINARY);
    fitMask();
  }

  /** Multiplies the original's sides by a factor below 1. */
  public void shrink(double factor) {
    Size size =
        new Size(Math.max(1, Math.rint(width * factor)), Math.max(1, Math.rint(height * factor)));
    Imgproc.resize(gray, gray, size, 0, 0, Imgproc.INTER_AREA);
    fitMask();
  }

  /** Stretches the greys of a dim image, in which a detector would find nothing. */
  public void raiseContrast() {
    Tones.raiseContrast(gray);
  }

  /** A pixel that is partly left out is left out. */
  private void fitMask() {
    if (!mask.empty() && !mask.size().equals(gray.size())) {
      Imgproc.resize(mask, mask, gray.size(), 0, 0, Imgproc.INTER_AREA);
      Imgproc.threshold(mask, mask, 254, 255, Imgproc.THRESH_BINARY);
    }
  }

  /** Pixels of the original in one of {@link #gray}, across. */
  public double scaleX() {
    return width / (double) gray.cols();
  }

  /** Likewise, down. */
  public double scaleY() {
    return height / (double) gray.rows();
  }

  /** A position in the original. In both, the centre of the first pixel is at 0. */
  public double originalX(double x) {
    return (x + 0.5) * scaleX() - 0.5;
  }

  public double originalY(double y) {
    return (y + 0.5) * scaleY() - 0.5;
  }

  @Override
  public void close() {
    gray.release();
    mask.release();
  }
}
