package org.tiepoint.javacpp;

import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.NORM_HAMMING;
import static org.bytedeco.opencv.global.opencv_core.NORM_HAMMING2;
import static org.bytedeco.opencv.global.opencv_core.NORM_L2;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bytedeco.opencv.global.opencv_imgcodecs;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.bytedeco.opencv.opencv_features2d.BFMatcher;
import org.bytedeco.opencv.opencv_features2d.DescriptorMatcher;
import org.bytedeco.opencv.opencv_features2d.Feature2D;
import org.bytedeco.opencv.opencv_features2d.KeyPointsFilter;
import org.bytedeco.opencv.opencv_features2d.ORB;
import org.bytedeco.opencv.opencv_features2d.SIFT;
import org.bytedeco.opencv.opencv_xfeatures2d.BEBLID;
import org.bytedeco.opencv.opencv_xfeatures2d.BriefDescriptorExtractor;
import org.bytedeco.opencv.opencv_xfeatures2d.DAISY;
import org.bytedeco.opencv.opencv_xfeatures2d.FREAK;
import org.bytedeco.opencv.opencv_xfeatures2d.SURF;
import org.tiepoint.compat.Adapter;
import org.tiepoint.compat.Leaks;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;

/** Drives the {@code org.bytedeco.opencv} classes. */
final class JavaCppAdapter implements Adapter<Mat, DescriptorMatcher> {
  static final JavaCppAdapter INSTANCE = new JavaCppAdapter();

  public static void main(String[] args) throws IOException {
    DMatchVectorVector out = new DMatchVectorVector();
    Leaks.exercise(INSTANCE, (matcher, rows) -> matcher.knnMatch(rows, rows, out, 2));
  }

  @Override
  public Binding<Mat> binding() {
    return JavaCppBinding.INSTANCE;
  }

  @Override
  public Class<? extends RuntimeException> refusal() {
    return RuntimeException.class;
  }

  @Override
  public DescriptorMatcher withIndex(String spec) {
    return TiepointMatcher.withIndex(spec);
  }

  @Override
  public DescriptorMatcher byName(String name) {
    return TiepointMatcher.create(name);
  }

  @Override
  public DescriptorMatcher byCode(int code) {
    return TiepointMatcher.create(code);
  }

  @Override
  public DescriptorMatcher bruteForce(int norm, boolean crossCheck) {
    return TiepointBFMatcher.create(norm, crossCheck);
  }

  @Override
  public DescriptorMatcher nativeBruteForce(int norm, boolean crossCheck) {
    return BFMatcher.create(norm, crossCheck);
  }

  @Override
  public DescriptorMatcher load(Path model) {
    return TiepointMatcher.loadModel(model);
  }

  @Override
  public DescriptorMatcher loadBruteForce(Path model, boolean crossCheck) {
    return crossCheck
        ? TiepointBFMatcher.loadModel(model, true)
        : TiepointBFMatcher.loadModel(model);
  }

  @Override
  public DescriptorMatcher copy(DescriptorMatcher matcher, boolean withoutImages) {
    return matcher.clone(withoutImages);
  }

  @Override
  public void add(DescriptorMatcher matcher, List<Mat> images) {
    matcher.add(vector(images));
  }

  @Override
  public List<Mat> trainDescriptors(DescriptorMatcher matcher) {
    try (MatVector images = matcher.getTrainDescriptors()) {
      return Stream.of(images.get()).map(Mat::clone).toList();
    }
  }

  @Override
  public List<List<Match>> knn(
      DescriptorMatcher matcher, Mat query, Mat train, int k, List<Mat> masks, boolean compact) {
    try (DMatchVectorVector out = new DMatchVectorVector()) {
      if (train == null) {
        matcher.knnMatch(query, out, k, vector(masks), compact);
      } else {
        matcher.knnMatch(query, train, out, k, one(masks), compact);
      }
      return rows(out);
    }
  }

  @Override
  public List<List<Match>> radius(
      DescriptorMatcher matcher,
      Mat query,
      Mat train,
      float radius,
      List<Mat> masks,
      boolean compact) {
    try (DMatchVectorVector out = new DMatchVectorVector()) {
      if (train == null) {
        matcher.radiusMatch(query, out, radius, vector(masks), compact);
      } else {
        matcher.radiusMatch(query, train, out, radius, one(masks), compact);
      }
      return rows(out);
    }
  }

  @Override
  public List<Match> match(DescriptorMatcher matcher, Mat query, Mat train, List<Mat> masks) {
    try (DMatchVector out = new DMatchVector(1)) {
      if (train == null) {
        matcher.match(query, out, vector(masks));
      } else {
        matcher.match(query, train, out, one(masks));
      }
      return matches(out);
    }
  }

  @Override
  public List<Match> ratio(DescriptorMatcher matcher, Mat query, Mat train, float ratio) {
    try (DMatchVector out = new DMatchVector(1)) {
      if (matcher instanceof TiepointMatcher ours) {
        ours.ratioMatch(query, train, out, ratio);
      } else {
        ((TiepointBFMatcher) matcher).ratioMatch(query, train, out, ratio);
      }
      return matches(out);
    }
  }

  @Override
  public List<Match> filtered(
      DescriptorMatcher matcher,
      Mat query,
      Mat train,
      boolean keypoints,
      MatchOptions options,
      List<Mat> masks) {
    List<Object> arguments = new ArrayList<>();
    for (Mat image : train == null ? List.of(query) : List.of(query, train)) {
      arguments.add(image);
      if (keypoints) {
        arguments.add(new KeyPointVector(image.rows()));
      }
    }
    DMatchVector out = new DMatchVector(1);
    arguments.addAll(List.of(out, options));
    if (!masks.isEmpty()) {
      arguments.add(train == null ? vector(masks) : masks.get(0));
    }
    call(matcher, keypoints ? "match" : "filteredMatch", arguments.toArray());
    return matches(out);
  }

  @Override
  public Mat matrix(Descriptors descriptors) {
    return Mats.matrix(descriptors);
  }

  private static Mat one(List<Mat> masks) {
    return masks.isEmpty() ? null : masks.get(0);
  }

  private static MatVector vector(List<Mat> matrices) {
    return new MatVector(matrices.toArray(Mat[]::new));
  }

  static List<List<Match>> rows(DMatchVectorVector rows) {
    return Stream.of(rows.get()).map(JavaCppAdapter::matches).toList();
  }

  static List<Match> matches(DMatchVector row) {
    return Stream.of(row.get())
        .map(m -> new Match(m.queryIdx(), m.imgIdx(), m.trainIdx(), m.distance()))
        .toList();
  }

  @Override
  public Mat blank() {
    return new Mat();
  }

  @Override
  public Mat zeros(int rows, int columns, int type) {
    return new Mat(rows, columns, type, Scalar.all(0));
  }

  @Override
  public Mat columns(Mat matrix, int from, int to) {
    return matrix.colRange(from, to);
  }

  @Override
  public void release(Mat matrix) {
    matrix.close();
  }

  @Override
  public Mat describe(String image, String detector) {
    return describe(image, detector, 4000, new KeyPointVector());
  }

  /** The thresholds are low, so that even a small image gives enough rows for an index. */
  Mat describe(String image, String detector, int rows, KeyPointVector keypoints) {
    Feature2D extractor =
        switch (detector) {
          case "sift" -> SIFT.create();
          case "byte-sift" -> SIFT.create(rows, 3, 0.005, 10, 1.6, CV_8U, false);
          case "surf" -> SURF.create(5, 4, 3, false, false);
          case "surf-128" -> SURF.create(5, 4, 3, true, false);
          case "orb-wta3" -> ORB.create(rows, 1.2f, 8, 31, 0, 3, ORB.HARRIS_SCORE, 31, 10);
          case "brief" -> BriefDescriptorExtractor.create();
          case "freak" -> FREAK.create();
          case "beblid" -> BEBLID.create(1.5f);
          default -> DAISY.create();
        };
    Mat gray = read(image);
    (detector.matches("brief|freak|beblid|daisy") ? SURF.create(5, 4, 3, false, true) : extractor)
        .detect(gray, keypoints);
    if (!detector.startsWith("orb")) {
      KeyPointsFilter.retainBest(keypoints, rows);
    }
    Mat descriptors = new Mat();
    extractor.compute(gray, keypoints, descriptors);
    return descriptors;
  }

  static Mat read(String image) {
    return opencv_imgcodecs.imread(Adapter.testImage(image), opencv_imgcodecs.IMREAD_GRAYSCALE);
  }

  @Override
  public Map<String, Integer> detectors() {
    return Map.of(
        "byte-sift",
        NORM_L2,
        "surf",
        NORM_L2,
        "surf-128",
        NORM_L2,
        "daisy",
        NORM_L2,
        "brief",
        NORM_HAMMING,
        "freak",
        NORM_HAMMING,
        "beblid",
        NORM_HAMMING,
        "orb-wta3",
        NORM_HAMMING2);
  }
}
