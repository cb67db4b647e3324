package org.tiepoint.opencv;

import java.util.Arrays;
import java.util.List;
import org.opencv.core.CvException;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.tiepoint.compat.internal.MatchTable;
import org.tiepoint.compat.internal.Matrices;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Guide;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;

/** Copies between OpenCV's types and core's, for the calls that only {@link Matcher} has. */
public final class Mats {
  private static final OpenCvBinding BINDING = OpenCvBinding.INSTANCE;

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
  public static Features features(Mat descriptors, MatOfKeyPoint keypoints) {
    return BINDING.guarded(
        () -> {
          int count = keypoints.empty() ? 0 : keypoints.checkVector(7, CvType.CV_32F);
          if (count < 0) {
            throw new IllegalArgumentException(
                "keypoints must be a vector of CV_32FC7, but are " + BINDING.shape(keypoints));
          }
          float[] fields = new float[Math.multiplyExact(7, count)];
          if (count > 0) {
            keypoints.get(0, 0, fields);
          }
          return Features.of(
              descriptors(descriptors), Matrices.keypoints(fields, at -> (int) fields[at]));
        });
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
      throw new CvException("a guide needs a 3x3 matrix, but this one is " + BINDING.shape(matrix));
    }
    double[] values = new double[9];
    Arrays.setAll(values, i -> matrix.get(i / 3, i % 3)[0]);
    return values;
  }

  /** Matches as OpenCV's functions take them. */
  public static MatOfDMatch matches(List<Match> matches) {
    MatOfDMatch out = new MatOfDMatch();
    OpenCvBinding.deliver(MatchTable.of(matches, 0), out);
    return out;
  }
}
