package org.tiepoint.opencv;

import org.jspecify.annotations.Nullable;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.CvException;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint2f;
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
                  Calib3d.estimateAffinePartial2D(
                      source, target, inliers, Calib3d.RANSAC, tolerance, ITERATIONS, CONFIDENCE);
              case AFFINE ->
                  Calib3d.estimateAffine2D(
                      source, target, inliers, method, tolerance, ITERATIONS, CONFIDENCE);
              case HOMOGRAPHY ->
                  Calib3d.findHomography(
                      source, target, method, tolerance, inliers, ITERATIONS, CONFIDENCE);
              case FUNDAMENTAL ->
                  Calib3d.findFundamentalMat(
                      source, target, method, SAMPSON * tolerance, CONFIDENCE, ITERATIONS, inliers);
            });
  }

  @Override
  public double @Nullable [] fitEssential(
      Intrinsics camera, float[] from, float[] to, float tolerance) {
    Mat lens = new Mat(3, 3, CvType.CV_64F);
    try {
      lens.put(0, 0, camera.matrix());
      return solve(
          from,
          to,
          (source, target, method, inliers) ->
              Calib3d.findEssentialMat(
                  source, target, lens, method, CONFIDENCE, SAMPSON * tolerance));
    } finally {
      lens.release();
    }
  }

  private interface Solver {
    Mat solve(MatOfPoint2f source, MatOfPoint2f target, int method, Mat inliers);
  }

  private static double @Nullable [] solve(float[] from, float[] to, Solver solver) {
    MatOfPoint2f source = points(from);
    MatOfPoint2f target = points(to);
    Mat inliers = new Mat();
    try {
      return take(solver.solve(source, target, Calib3d.USAC_DEFAULT, inliers));
    } catch (CvException e) {
      // USAC fails an assertion on some planes, and some builds lack its five-point solver.
      return take(solver.solve(source, target, Calib3d.RANSAC, inliers));
    } finally {
      source.release();
      target.release();
      inliers.release();
    }
  }

  private static MatOfPoint2f points(float[] xy) {
    MatOfPoint2f points = new MatOfPoint2f();
    points.create(xy.length / 2, 1, CvType.CV_32FC2);
    points.put(0, 0, xy);
    return points;
  }

  /** An affine matrix has two rows, and leaves the third as it is here. */
  private static double @Nullable [] take(Mat matrix) {
    if (matrix.empty()) {
      return null;
    }
    double[] values = {0, 0, 0, 0, 0, 0, 0, 0, 1};
    matrix.get(0, 0, values);
    matrix.release();
    return values;
  }
}
