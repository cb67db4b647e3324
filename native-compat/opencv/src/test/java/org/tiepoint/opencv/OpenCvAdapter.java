package org.tiepoint.opencv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.opencv.core.Core;
import org.opencv.core.CvException;
import org.opencv.core.DMatch;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Scalar;
import org.opencv.features2d.AKAZE;
import org.opencv.features2d.BFMatcher;
import org.opencv.features2d.BRISK;
import org.opencv.features2d.DescriptorMatcher;
import org.opencv.features2d.Feature2D;
import org.opencv.features2d.KAZE;
import org.opencv.features2d.ORB;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.compat.Adapter;
import org.tiepoint.compat.Leaks;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;

/** Drives the {@code org.opencv} classes, from openpnp's jar or from bytedeco's. */
final class OpenCvAdapter implements Adapter<Mat, DescriptorMatcher> {
  static final OpenCvAdapter INSTANCE = new OpenCvAdapter();

  private OpenCvAdapter() {
    try {
      if (ClassLoader.getSystemResource("nu/pattern/OpenCV.class") == null) {
        Class.forName("org.bytedeco.javacpp.Loader")
            .getMethod("load", Class.class)
            .invoke(null, Class.forName("org.bytedeco.opencv.opencv_java"));
      } else {
        Class.forName("nu.pattern.OpenCV").getMethod("loadLocally").invoke(null);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load OpenCV", e);
    }
  }

  public static void main(String[] args) throws IOException {
    OpenCvAdapter adapter = INSTANCE;
    MatOfDMatch out = new MatOfDMatch();
    Leaks.exercise(adapter, (matcher, rows) -> matcher.match(rows, rows, out));
  }

  @Override
  public Binding<Mat> binding() {
    return OpenCvBinding.INSTANCE;
  }

  @Override
  public Class<? extends RuntimeException> refusal() {
    return CvException.class;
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
    matcher.add(images);
  }

  @Override
  public List<Mat> trainDescriptors(DescriptorMatcher matcher) {
    return matcher.getTrainDescriptors();
  }

  @Override
  public List<List<Match>> knn(
      DescriptorMatcher matcher, Mat query, Mat train, int k, List<Mat> masks, boolean compact) {
    List<MatOfDMatch> out = new ArrayList<>(List.of(new MatOfDMatch()));
    if (train == null) {
      matcher.knnMatch(query, out, k, masks, compact);
    } else {
      matcher.knnMatch(query, train, out, k, one(masks), compact);
    }
    return out.stream().map(OpenCvAdapter::matches).toList();
  }

  @Override
  public List<List<Match>> radius(
      DescriptorMatcher matcher,
      Mat query,
      Mat train,
      float radius,
      List<Mat> masks,
      boolean compact) {
    List<MatOfDMatch> out = new ArrayList<>();
    if (train == null) {
      matcher.radiusMatch(query, out, radius, masks, compact);
    } else {
      matcher.radiusMatch(query, train, out, radius, one(masks), compact);
    }
    return out.stream().map(OpenCvAdapter::matches).toList();
  }

  @Override
  public List<Match> match(DescriptorMatcher matcher, Mat query, Mat train, List<Mat> masks) {
    MatOfDMatch out = new MatOfDMatch(new DMatch());
    if (train == null) {
      matcher.match(query, out, masks);
    } else {
      matcher.match(query, train, out, one(masks));
    }
    return matches(out);
  }

  @Override
  public List<Match> ratio(DescriptorMatcher matcher, Mat query, Mat train, float ratio) {
    MatOfDMatch out = new MatOfDMatch(new DMatch());
    if (matcher instanceof TiepointMatcher ours) {
      ours.ratioMatch(query, train, out, ratio);
    } else {
      ((TiepointBFMatcher) matcher).ratioMatch(query, train, out, ratio);
    }
    return matches(out);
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
        arguments.add(
            new MatOfKeyPoint(
                Stream.generate(KeyPoint::new).limit(image.rows()).toArray(KeyPoint[]::new)));
      }
    }
    MatOfDMatch out = new MatOfDMatch(new DMatch());
    arguments.addAll(List.of(out, options));
    if (!masks.isEmpty()) {
      arguments.add(train == null ? masks : masks.get(0));
    }
    call(matcher, keypoints ? "match" : "filteredMatch", arguments.toArray());
    return matches(out);
  }

  @Override
  public Mat matrix(Descriptors descriptors) {
    return Mats.matrix(descriptors);
  }

  private static Mat one(List<Mat> masks) {
    return masks.isEmpty() ? new Mat() : masks.get(0);
  }

  static List<Match> matches(MatOfDMatch row) {
    return Stream.of(row.toArray())
        .map(m -> new Match(m.queryIdx, m.imgIdx, m.trainIdx, m.distance))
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
    matrix.release();
  }

  @Override
  public Mat describe(String image, String detector) {
    return describe(image, detector, new MatOfKeyPoint());
  }

  Mat describe(String image, String detector, MatOfKeyPoint keypoints) {
    Feature2D features =
        switch (detector) {
          case "sift" -> SIFT.create(3000, 3, 0.005);
          case "orb" -> ORB.create(3000);
          case "brisk" -> BRISK.create(20);
          case "akaze" -> AKAZE.create(AKAZE.DESCRIPTOR_MLDB, 0, 3, 5e-5f);
          default -> KAZE.create(false, false, 5e-5f);
        };
    Mat descriptors = new Mat();
    features.detectAndCompute(read(image), new Mat(), keypoints, descriptors);
    return descriptors;
  }

  static Mat read(String image) {
    return Imgcodecs.imread(Adapter.testImage(image), Imgcodecs.IMREAD_GRAYSCALE);
  }

  @Override
  public Map<String, Integer> detectors() {
    return Map.of(
        "sift",
        Core.NORM_L2,
        "kaze",
        Core.NORM_L2,
        "orb",
        Core.NORM_HAMMING,
        "brisk",
        Core.NORM_HAMMING,
        "akaze",
        Core.NORM_HAMMING);
  }
}
