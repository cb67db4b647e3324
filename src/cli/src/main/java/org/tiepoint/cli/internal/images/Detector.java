package org.tiepoint.cli.internal.images;

import java.lang.ref.Reference;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import org.opencv.core.CvType;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.AffineFeature;
import org.opencv.features2d.Feature2D;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/** OpenCV's feature detectors, with their default settings. */
public enum Detector {
  SIFT(Descriptors.Type.FLOAT, 128, 240),
  ORB(Descriptors.Type.BITS, 32, 16),
  BRISK(Descriptors.Type.BITS, 64, 16),
  AKAZE(Descriptors.Type.BITS, 61, 130),
  KAZE(Descriptors.Type.FLOAT, 64, 530),
  /** SIFT in 43 tilted copies of the image, after Morel and Yu (2009), for steep views. */
  ASIFT(Descriptors.Type.FLOAT, 128, 1000);

  /** ORB needs a limit, and its own 500 is too few for a photograph. */
  private static final int ORB_FEATURES = 5000;

  private static final float ORB_LEVEL_SCALE = 1.2f;

  /** OpenCV's pyramids fail on less, and no descriptor's patch fits. */
  private static final int MIN_SIDE = 16;

  private final Descriptors.Type type;
  private final int width;
  private final int bytesPerPixel;

  Detector(Descriptors.Type type, int width, int bytesPerPixel) {
    this.type = type;
    this.width = width;
    this.bytesPerPixel = bytesPerPixel;
  }

  /** Whether this detector makes rows like these: bits or numbers, of this width. */
  public boolean makes(Descriptors rows) {
    return (rows.type() == Descriptors.Type.BITS) == (type == Descriptors.Type.BITS)
        && rows.width() == width;
  }

  /** The native memory that detection takes at its peak. */
  public int bytesPerPixel() {
    return bytesPerPixel;
  }

  /**
   * The features of an image, which may be none, at their places in the original.
   *
   * @param maxFeatures keeps the strongest so many; 0 keeps all, or 5,000 of ORB
   */
  public Features detect(Photo photo, int maxFeatures) {
    return detect(photo, maxFeatures, false);
  }

  /**
   * With {@code fine}, SIFT also finds the thin strokes of small text, and several times as many
   * features.
   */
  public Features detect(Photo photo, int maxFeatures, boolean fine) {
    Mat gray = photo.gray;
    try (MatScope scope = new MatScope()) {
      MatOfKeyPoint found = scope.own(new MatOfKeyPoint());
      Mat rows = scope.empty();
      if (Math.min(gray.rows(), gray.cols()) >= MIN_SIDE) {
        // SIFT would take its strongest first and mask them afterwards.
        int most = this == SIFT && !photo.mask.empty() ? 0 : maxFeatures;
        run(create((int) Math.min(most, gray.total()), fine), photo, found, rows);
      }
      KeyPoint[] points = found.toArray();
      int[] kept = strongest(points, maxFeatures == 0 ? points.length : maxFeatures);
      return Features.of(descriptors(rows, kept), keypoints(photo, points, kept));
    }
  }

  /** Keeps the detector reachable, as its finalizer would free it in the middle of the call. */
  public static void run(Feature2D detector, Photo photo, MatOfKeyPoint found, Mat rows) {
    try {
      detector.detectAndCompute(photo.gray, photo.mask, found, rows);
    } finally {
      Reference.reachabilityFence(detector);
    }
  }

  private Feature2D create(int maxFeatures, boolean fine) {
    return switch (this) {
      case SIFT ->
          fine
              ? org.opencv.features2d.SIFT.create(maxFeatures, 5, 0.03, 20, 1.0)
              : org.opencv.features2d.SIFT.create(maxFeatures);
      case ORB -> org.opencv.features2d.ORB.create(maxFeatures == 0 ? ORB_FEATURES : maxFeatures);
      case BRISK -> SharedBrisk.INSTANCE;
      case AKAZE -> org.opencv.features2d.AKAZE.create();
      case KAZE -> org.opencv.features2d.KAZE.create();
      // The quarter pixel could not be taken off afterwards, as each copy is tilted another way.
      case ASIFT ->
          AffineFeature.create(
              org.opencv.features2d.SIFT.create(0, 3, 0.04, 10, 1.6, CvType.CV_32F, true));
    };
  }

  /** Each instance fills 47 MB with tables that detection only reads, and no call frees them. */
  private static final class SharedBrisk {
    static final Feature2D INSTANCE = org.opencv.features2d.BRISK.create();
  }

  /** The places of the strongest so many, rising. */
  public static int[] strongest(KeyPoint[] points, int count) {
    return IntStream.range(0, points.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -points[i].response))
        .limit(count)
        .mapToInt(Integer::intValue)
        .sorted()
        .toArray();
  }

  @SuppressWarnings("UnsafeFinalization") // The caller holds the rows until it releases them.
  private Descriptors descriptors(Mat rows, int[] kept) {
    if (type == Descriptors.Type.FLOAT) {
      float[] values = new float[kept.length * width];
      float[] row = new float[width];
      for (int i = 0; i < kept.length; i++) {
        rows.get(kept[i], 0, row);
        System.arraycopy(row, 0, values, i * width, width);
      }
      return Descriptors.ofFloats(values, width);
    }
    byte[] values = new byte[kept.length * width];
    byte[] row = new byte[width];
    for (int i = 0; i < kept.length; i++) {
      rows.get(kept[i], 0, row);
      System.arraycopy(row, 0, values, i * width, width);
    }
    return Descriptors.ofBits(values, width);
  }

  private Keypoints keypoints(Photo photo, KeyPoint[] points, int[] kept) {
    float[] xy = new float[2 * kept.length];
    float[] angles = new float[kept.length];
    int[] octaves = new int[kept.length];
    float[] diameters = new float[kept.length];
    for (int i = 0; i < kept.length; i++) {
      KeyPoint point = points[kept[i]];
      xy[2 * i] = (float) photo.originalX(centred(point.pt.x, point, photo.gray.cols()));
      xy[2 * i + 1] = (float) photo.originalY(centred(point.pt.y, point, photo.gray.rows()));
      angles[i] = point.angle;
      diameters[i] = (float) (point.size * photo.scaleX());
      // SIFT packs its layer above a signed octave; the others' octaves fit the byte as they are.
      octaves[i] = (byte) point.octave;
    }
    // ASIFT's angles and sizes are those in the tilted copies, and say nothing of the image.
    return this == ASIFT
        ? Keypoints.of(xy, new float[kept.length], octaves)
        : Keypoints.of(xy, angles, octaves).withDiameters(diameters);
  }

  /**
   * A coordinate with the first pixel's centre at 0. OpenCV scales the positions in a pyramid's
   * level as if the corner of that pixel were there.
   *
   * @param side of the image, along this coordinate
   */
  private double centred(double position, KeyPoint point, int side) {
    return switch (this) {
      // SIFT doubles the image first.
      case SIFT -> position - 0.25;
      case ORB -> {
        double scale = Math.pow(ORB_LEVEL_SCALE, point.octave);
        yield (position / scale + 0.5) * side / Math.rint(side / scale) - 0.5;
      }
      case BRISK, AKAZE, KAZE, ASIFT -> position;
    };
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
