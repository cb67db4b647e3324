package org.tiepoint.javacpp;

import static org.bytedeco.opencv.global.opencv_calib3d.FM_RANSAC;
import static org.bytedeco.opencv.global.opencv_calib3d.RANSAC;
import static org.bytedeco.opencv.global.opencv_calib3d.estimateAffine2D;
import static org.bytedeco.opencv.global.opencv_calib3d.estimateAffinePartial2D;
import static org.bytedeco.opencv.global.opencv_calib3d.findFundamentalMat;
import static org.bytedeco.opencv.global.opencv_calib3d.findHomography;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC2;

import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Geometry;

/** OpenCV's RANSAC estimators. They seed themselves afresh in each call, so results repeat. */
public final class OpenCvEstimator implements Estimator {
  private static final int ITERATIONS = 2000;
  private static final double CONFIDENCE = 0.995;
  private static final int REFINEMENTS = 10;

  /** It holds no state, and is safe from any thread. */
  public OpenCvEstimator() {}

  @Override
  public double @Nullable [] fit(Geometry geometry, float[] from, float[] to, float tolerance) {
    try (Mat source = points(from);
        Mat target = points(to);
        Mat inliers = new Mat();
        Mat matrix = fit(geometry, source, target, inliers, tolerance)) {
      if (matrix.empty()) {
        return null;
      }
      // An affine matrix has two rows, and leaves the third as it is here.
      double[] values = {0, 0, 0, 0, 0, 0, 0, 0, 1};
      new DoublePointer(matrix.data()).get(values, 0, 3 * Math.min(3, matrix.rows()));
      return values;
    }
  }

  private static Mat fit(Geometry geometry, Mat from, Mat to, Mat inliers, float tolerance) {
    return switch (geometry) {
      case SIMILARITY ->
          estimateAffinePartial2D(
              from, to, inliers, RANSAC, tolerance, ITERATIONS, CONFIDENCE, REFINEMENTS);
      case AFFINE ->
          estimateAffine2D(
              from, to, inliers, RANSAC, tolerance, ITERATIONS, CONFIDENCE, REFINEMENTS);
      case HOMOGRAPHY ->
          findHomography(from, to, RANSAC, tolerance, inliers, ITERATIONS, CONFIDENCE);
      case FUNDAMENTAL ->
          findFundamentalMat(from, to, FM_RANSAC, tolerance, CONFIDENCE, ITERATIONS, inliers);
    };
  }

  private static Mat points(float[] xy) {
    Mat points = new Mat(xy.length / 2, 1, CV_32FC2);
    new FloatPointer(points.data()).put(xy, 0, xy.length / 2 * 2);
    return points;
  }
}
