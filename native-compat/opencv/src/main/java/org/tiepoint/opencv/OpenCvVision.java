package org.tiepoint.opencv;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Size;
import org.opencv.features2d.SIFT;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.compat.internal.find.Raster;
import org.tiepoint.compat.internal.find.Vision;
import org.tiepoint.find.FeatureSource;
import org.tiepoint.match.Features;
import org.tiepoint.verify.Estimator;

/** The finder's calls, for {@code org.opencv}. */
enum OpenCvVision implements Vision<Mat> {
  INSTANCE;

  /** They hold no state. One that nothing refers to may be finalized while it is detecting. */
  private static final Map<SiftSettings, SIFT> DETECTORS = new ConcurrentHashMap<>();

  @Override
  public Binding<Mat> binding() {
    return OpenCvBinding.INSTANCE;
  }

  @Override
  public Estimator estimator() {
    return new OpenCvEstimator();
  }

  @Override
  public byte[] bytes(Mat image, double factor) {
    try (Scratch scratch = new Scratch()) {
      Mat narrow = scratch.empty();
      // The lock keeps a caller's temporary matrix from being finalized meanwhile.
      synchronized (image) {
        image.convertTo(narrow, CvType.CV_8U, factor);
      }
      return raster(narrow).values();
    }
  }

  @Override
  public Raster resized(Raster image, int width, int height) {
    try (Scratch scratch = new Scratch()) {
      Mat result = scratch.empty();
      Imgproc.resize(scratch.of(image), result, new Size(width, height), 0, 0, Imgproc.INTER_AREA);
      return raster(result);
    }
  }

  @Override
  public Raster blurred(Raster image) {
    try (Scratch scratch = new Scratch()) {
      Mat result = scratch.empty();
      Imgproc.GaussianBlur(scratch.of(image), result, new Size(3, 3), 0);
      return raster(result);
    }
  }

  @Override
  public float[] matchTemplate(Raster image, Raster template, @Nullable Raster mask, int method) {
    try (Scratch scratch = new Scratch()) {
      Mat result = scratch.empty();
      Imgproc.matchTemplate(
          scratch.of(image), scratch.of(template), result, method, scratch.of(mask));
      float[] values = new float[(int) result.total()];
      result.get(0, 0, values);
      return values;
    }
  }

  @Override
  public Features sift(Raster image, @Nullable Raster mask, SiftSettings settings) {
    try (Scratch scratch = new Scratch()) {
      MatOfKeyPoint keypoints = scratch.own(new MatOfKeyPoint());
      Mat descriptors = scratch.empty();
      DETECTORS
          .computeIfAbsent(
              settings,
              how -> SIFT.create(0, how.layers(), how.contrast(), how.edge(), how.sigma()))
          .detectAndCompute(scratch.of(image), scratch.of(mask), keypoints, descriptors);
      return Mats.features(descriptors, keypoints);
    }
  }

  @Override
  public Features detect(
      FeatureSource<Mat> source, Raster image, @Nullable Raster mask, boolean fine) {
    try (Scratch scratch = new Scratch()) {
      return source.detect(scratch.of(image), scratch.of(mask), fine);
    }
  }

  private static Raster raster(Mat image) {
    byte[] values = new byte[(int) image.total() * image.channels()];
    image.get(0, 0, values);
    return new Raster(image.cols() * image.channels(), image.rows(), values);
  }

  /** The matrices of one call. The collector cannot see their size, and would free them late. */
  private static final class Scratch implements AutoCloseable {
    private final List<Mat> owned = new ArrayList<>();

    <M extends Mat> M own(M matrix) {
      owned.add(matrix);
      return matrix;
    }

    Mat empty() {
      return own(new Mat());
    }

    Mat of(@Nullable Raster raster) {
      return raster == null
          ? empty()
          : own(
              OpenCvBinding.INSTANCE.byteMatrix(raster.height(), raster.width(), raster.values()));
    }

    @Override
    public void close() {
      owned.forEach(Mat::release);
    }
  }
}
