package org.tiepoint.javacpp;

import java.lang.ref.Reference;
import java.util.List;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.tiepoint.compat.internal.MatchTable;
import org.tiepoint.compat.internal.Matrices;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Guide;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;

/** Copies between OpenCV's types and core's, for the calls that only {@link Matcher} has. */
public final class Mats {
  private static final JavaCppBinding BINDING = JavaCppBinding.INSTANCE;

  private Mats() {}

  /** {@code CV_32F} rows as floats, and {@code CV_8U} rows as bits. */
  public static Descriptors descriptors(Mat descriptors) {
    return BINDING.guarded(() -> Matrices.descriptors(BINDING, descriptors, "the matrix"));
  }

  /** Descriptors without keypoints, which errors call by this name. */
  static Features bare(Mat descriptors, String name) {
    return BINDING.guarded(() -> Features.of(Matrices.descriptors(BINDING, descriptors, name)));
  }

  /** The descriptors with their keypoints. */
  public static Features features(Mat descriptors, KeyPointVector keypoints) {
    float[] fields = new float[Math.toIntExact(7 * keypoints.size())];
    int[] whole = new int[fields.length];
    try {
      if (fields.length > 0) {
        new FloatPointer(keypoints.get(0)).get(fields);
        new IntPointer(keypoints.get(0)).get(whole);
      }
    } finally {
      Reference.reachabilityFence(keypoints);
    }
    return BINDING.guarded(
        () -> Features.of(descriptors(descriptors), Matrices.keypoints(fields, at -> whole[at])));
  }

  /** Floats as {@code CV_32F}, and bytes or bits as {@code CV_8U}. */
  public static Mat matrix(Descriptors descriptors) {
    return Matrices.matrix(BINDING, descriptors);
  }

  /** RootSIFT of float or byte SIFT, as {@code CV_32F}. */
  public static Mat rootSift(Mat sift) {
    return BINDING.guarded(() -> matrix(descriptors(sift).rootSift()));
  }

  /** The nine values of a homography or fundamental matrix, for a {@link Guide}. */
  public static double[] values(Mat matrix) {
    if (matrix.rows() != 3 || matrix.cols() != 3 || matrix.channels() != 1) {
      throw new RuntimeException(
          "a guide needs a 3x3 matrix, but this one is " + BINDING.shape(matrix));
    }
    try (Mat doubles = new Mat()) {
      matrix.convertTo(doubles, opencv_core.CV_64F);
      double[] values = new double[9];
      new DoublePointer(doubles.data()).get(values);
      return values;
    }
  }

  /** Matches as OpenCV's functions take them. */
  public static DMatchVector matches(List<Match> matches) {
    DMatchVector out = new DMatchVector();
    JavaCppBinding.deliver(MatchTable.of(matches, 0), out);
    return out;
  }
}
