package org.tiepoint.javacpp;

import static org.bytedeco.opencv.global.opencv_calib3d.RANSAC;
import static org.bytedeco.opencv.global.opencv_calib3d.USAC_DEFAULT;
import static org.bytedeco.opencv.global.opencv_calib3d.estimateAffine2D;
import static org.bytedeco.opencv.global.opencv_calib3d.estimateAffinePartial2D;
import static org.bytedeco.opencv.global.opencv_calib3d.findEssentialMat;
import static org.bytedeco.opencv.global.opencv_calib3d.findFundamentalMat;
import static org.bytedeco.opencv.global.opencv_calib3d.findHomography;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC2;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;

import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.Estimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Intrinsics;

/**
 * OpenCV's USAC estimators, and its RANSAC for a similarity, which has none. They seed themselves
 * afresh in each call, so results repeat.
 */
public final class OpenCvEstimator implements Estimator {
  private static final int ITERATIONS = 2000;
  private static final double CONFIDENCE = 0.995;
  private static final int REFINEMENTS = 10;

  /** USAC measures Sampson's distance, which is about this share of that from an epipolar line. */
  private static final double SAMPSON = Math.sqrt(0.5);

  /** It holds no state, and is safe from any thread. */
  public OpenCvEstimator() {}

  @Override
  public double @Nullable [] fit(Geometry geometry, float[] from, float[] to, float tolerance) {
    return solve(
        from,
        to,
        (source, target, method, inliers) ->
            switch (geometry) {
              case SIMILARITY ->
                  estimateAffinePartial2D(
                      source,
                      target,
                      inliers,
                      RANSAC,
                      tolerance,
                      ITERATIONS,
                      CONFIDENCE,
                      REFINEMENTS);
              case AFFINE ->
                  estimateAffine2D(
                      source,
                      target,
                      inliers,
                      method,
                      tolerance,
                      ITERATIONS,
                      CONFIDENCE,
                      REFINEMENTS);
              case HOMOGRAPHY ->
                  findHomography(
                      source, target, method, tolerance, inliers, ITERATIONS, CONFIDENCE);
              case FUNDAMENTAL ->
                  findFundamentalMat(
                      source, target, method, SAMPSON * tolerance, CONFIDENCE, ITERATIONS, inliers);
            });
  }

  @Override
  public double @Nullable [] fitEssential(
      Intrinsics camera, float[] from, float[] to, float tolerance) {
    try (Mat lens = new Mat(3, 3, CV_64F)) {
      new DoublePointer(lens.data()).put(camera.matrix(), 0, 9);
      return solve(
          from,
          to,
          (source, target, method, inliers) ->
              findEssentialMat(
                  source,
                  target,
                  lens,
                  method,
                  CONFIDENCE,
                  SAMPSON * tolerance,
                  ITERATIONS,
                  inliers));
    }
  }

  private interface Call {
    Mat on(Mat source, Mat target, int method, Mat inliers);
  }

  private static double @Nullable [] solve(float[] from, float[] to, Call call) {
    try (Mat source = points(from);
        Mat target = points(to);
        Mat inliers = new Mat()) {
      try (Mat matrix = call.on(source, target, USAC_DEFAULT, inliers)) {
        return values(matrix);
      } catch (RuntimeException e) {
        // USAC fails an assertion on some planes.
        try (Mat matrix = call.on(source, target, RANSAC, inliers)) {
          return values(matrix);
        }
      }
    }
  }

  /** An affine matrix has two rows, and leaves the third as it is here. */
  private static double @Nullable [] values(Mat matrix) {
    if (matrix.empty()) {
      return null;
    }
    double[] values = {0, 0, 0, 0, 0, 0, 0, 0, 1};
    new DoublePointer(matrix.data()).get(values, 0, 3 * Math.min(3, matrix.rows()));
    return values;
  }

  private static Mat points(float[] xy) {
    Mat points = new Mat(xy.length / 2, 1, CV_32FC2);
    new FloatPointer(points.data()).put(xy, 0, xy.length / 2 * 2);
    return points;
  }
}
