package org.tiepoint.javacpp;

import static org.bytedeco.opencv.global.opencv_core.CV_8U;

import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Size;
import org.bytedeco.opencv.opencv_features2d.SIFT;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.compat.internal.find.Raster;
import org.tiepoint.compat.internal.find.Vision;
import org.tiepoint.find.FeatureSource;
import org.tiepoint.match.Features;
import org.tiepoint.verify.Estimator;

/** The finder's calls, for {@code org.bytedeco.opencv}. */
enum JavaCppVision implements Vision<Mat> {
  INSTANCE;

  @Override
  public Binding<Mat> binding() {
    return JavaCppBinding.INSTANCE;
  }

  @Override
  public Estimator estimator() {
    return new OpenCvEstimator();
  }

  @Override
  public byte[] bytes(Mat image, double factor) {
    try (Mat narrow = new Mat()) {
      image.convertTo(narrow, CV_8U, factor, 0);
      return raster(narrow).values();
    }
  }

  @Override
  public Raster resized(Raster image, int width, int height) {
    try (Mat source = matrix(image);
        Mat result = new Mat();
        Size size = new Size(width, height)) {
      opencv_imgproc.resize(source, result, size, 0, 0, opencv_imgproc.INTER_AREA);
      return raster(result);
    }
  }

  @Override
  public Raster blurred(Raster image) {
    try (Mat source = matrix(image);
        Mat result = new Mat();
        Size size = new Size(3, 3)) {
      opencv_imgproc.GaussianBlur(source, result, size, 0);
      return raster(result);
    }
  }

  @Override
  public float[] matchTemplate(Raster image, Raster template, @Nullable Raster mask, int method) {
    try (Mat source = matrix(image);
        Mat sought = matrix(template);
        Mat counted = matrix(mask);
        Mat result = new Mat()) {
      opencv_imgproc.matchTemplate(source, sought, result, method, counted);
      float[] values = new float[(int) result.total()];
      new FloatPointer(result.data()).get(values);
      return values;
    }
  }

  @Override
  public Features sift(Raster image, @Nullable Raster mask, SiftSettings settings) {
    try (Mat source = matrix(image);
        Mat counted = matrix(mask);
        Mat descriptors = new Mat();
        KeyPointVector keypoints = new KeyPointVector();
        SIFT sift =
            SIFT.create(
                0,
                settings.layers(),
                settings.contrast(),
                settings.edge(),
                settings.sigma(),
                false)) {
      sift.detectAndCompute(source, counted, keypoints, descriptors);
      return Mats.features(descriptors, keypoints);
    }
  }

  @Override
  public Features detect(
      FeatureSource<Mat> source, Raster image, @Nullable Raster mask, boolean fine) {
    try (Mat grey = matrix(image);
        Mat counted = matrix(mask)) {
      return source.detect(grey, counted, fine);
    }
  }

  private static Mat matrix(@Nullable Raster raster) {
    return raster == null
        ? new Mat()
        : JavaCppBinding.INSTANCE.byteMatrix(raster.height(), raster.width(), raster.values());
  }

  private static Raster raster(Mat image) {
    byte[] values = new byte[(int) image.total() * image.channels()];
    image.data().get(values);
    return new Raster(image.cols() * image.channels(), image.rows(), values);
  }
}
