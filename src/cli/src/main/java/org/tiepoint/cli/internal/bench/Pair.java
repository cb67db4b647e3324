package org.tiepoint.cli.internal.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.DMatch;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.cli.internal.images.Photo;
import org.tiepoint.data.Descriptors;
import org.tiepoint.opencv.TiepointBFMatcher;

/** The descriptors of two images, and the matches that exact search finds between them. */
public final class Pair {
  public static final float RATIO = 0.8f;

  /**
   * Against the ratio-test matches of exact search.
   *
   * @param recall the share of those that were found
   * @param precision the share of the found that are among those
   */
  public record Quality(double recall, double precision) {
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.3f / %.3f", recall, precision);
    }
  }

  public final String features;
  public final Mat query;
  public final Mat train;
  private int @Nullable [] truth;

  public Pair(String features, Mat query, Mat train) {
    this.features = features;
    this.query = query;
    this.train = train;
  }

  /** Detects at most so many features; 0 for the detector's default. */
  public static Mat detect(Detector detector, Path image, int maxFeatures) {
    try (Photo photo = new Photo(Images.readGray(image))) {
      return enough(detector.detect(photo, maxFeatures).descriptors(), detector, image);
    }
  }

  static Mat enough(Descriptors rows, Detector detector, Path image) {
    if (rows.rows() < 2) {
      throw new IllegalArgumentException(
          image + " has " + rows.rows() + " " + detector + " features, too few to match");
    }
    return matrix(rows);
  }

  public static Mat matrix(Descriptors rows) {
    Natives.load();
    boolean floats = rows.type() == Descriptors.Type.FLOAT;
    Mat matrix = new Mat(rows.rows(), rows.width(), floats ? CvType.CV_32F : CvType.CV_8U);
    if (floats) {
      matrix.put(0, 0, rows.toFloats());
    } else {
      matrix.put(0, 0, rows.toBytes());
    }
    return matrix;
  }

  /** At most so many rows of each image, evenly spread. */
  public Pair subsample(int rows) {
    return new Pair(features, subsample(query, rows), subsample(train, rows));
  }

  public static Mat subsample(Mat all, int most) {
    int rows = Math.min(most, all.rows());
    Mat some = new Mat(rows, all.cols(), all.type());
    for (int row = 0; row < rows; row++) {
      all.row((int) ((long) row * all.rows() / rows)).copyTo(some.row(row));
    }
    return some;
  }

  public boolean isBinary() {
    return train.type() == CvType.CV_8U;
  }

  public int norm() {
    return isBinary() ? Core.NORM_HAMMING : Core.NORM_L2;
  }

  private int[] truth() {
    if (truth == null) {
      MatOfDMatch good = new MatOfDMatch();
      TiepointBFMatcher.create(norm()).ratioMatch(query, train, good, RATIO);
      truth = new int[query.rows()];
      Arrays.fill(truth, -1);
      for (DMatch match : good.toArray()) {
        truth[match.queryIdx] = match.trainIdx;
      }
    }
    return truth;
  }

  public long trueMatches() {
    return Arrays.stream(truth()).filter(row -> row >= 0).count();
  }

  public Quality quality(List<DMatch> found) {
    int[] rows = truth();
    double hits = (double) found.stream().filter(m -> rows[m.queryIdx] == m.trainIdx).count();
    return new Quality(
        trueMatches() == 0 ? 1 : hits / (double) trueMatches(),
        found.isEmpty() ? 1 : hits / found.size());
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s %,d x %,d", features, query.rows(), train.rows());
  }
}
