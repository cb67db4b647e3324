package org.tiepoint.cli.internal;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.Feature2D;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/** OpenCV's feature detectors, with their default settings. */
public enum Detector {
  SIFT(Descriptors.Type.FLOAT, 128),
  ORB(Descriptors.Type.BITS, 32),
  BRISK(Descriptors.Type.BITS, 64),
  AKAZE(Descriptors.Type.BITS, 61),
  KAZE(Descriptors.Type.FLOAT, 64);

  /** ORB needs a limit, and its own 500 is too few for a photograph. */
  private static final int ORB_FEATURES = 5000;

  /** OpenCV's pyramids fail on less, and no descriptor's patch fits. */
  private static final int MIN_SIDE = 16;

  private final Descriptors.Type type;
  private final int width;

  Detector(Descriptors.Type type, int width) {
    this.type = type;
    this.width = width;
  }

  /** Whether this detector makes rows like these: bits or numbers, of this width. */
  public boolean makes(Descriptors rows) {
    return (rows.type() == Descriptors.Type.BITS) == (type == Descriptors.Type.BITS)
        && rows.width() == width;
  }

  /**
   * The features of a grey image, which may be none.
   *
   * @param maxFeatures keeps the strongest so many; 0 keeps all, or 5,000 of ORB
   */
  public Features detect(Mat gray, int maxFeatures) {
    if (maxFeatures < 0) {
      throw new IllegalArgumentException(
          "the most features an image must be 0 or more, but is " + maxFeatures);
    }
    Natives.load();
    MatOfKeyPoint found = new MatOfKeyPoint();
    Mat rows = new Mat();
    Mat noMask = new Mat();
    try {
      if (Math.min(gray.rows(), gray.cols()) >= MIN_SIDE) {
        create((int) Math.min(maxFeatures, gray.total()))
            .detectAndCompute(gray, noMask, found, rows);
      }
      KeyPoint[] points = found.toArray();
      int[] kept = strongest(points, maxFeatures == 0 ? points.length : maxFeatures);
      return Features.of(descriptors(rows, kept), keypoints(points, kept));
    } finally {
      found.release();
      rows.release();
      noMask.release();
    }
  }

  private Feature2D create(int maxFeatures) {
    return switch (this) {
      case SIFT -> org.opencv.features2d.SIFT.create(maxFeatures);
      case ORB -> org.opencv.features2d.ORB.create(maxFeatures == 0 ? ORB_FEATURES : maxFeatures);
      case BRISK -> org.opencv.features2d.BRISK.create();
      case AKAZE -> org.opencv.features2d.AKAZE.create();
      case KAZE -> org.opencv.features2d.KAZE.create();
    };
  }

  private static int[] strongest(KeyPoint[] points, int count) {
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

  private static Keypoints keypoints(KeyPoint[] points, int[] kept) {
    float[] xy = new float[2 * kept.length];
    float[] angles = new float[kept.length];
    int[] octaves = new int[kept.length];
    for (int i = 0; i < kept.length; i++) {
      KeyPoint point = points[kept[i]];
      xy[2 * i] = (float) point.pt.x;
      xy[2 * i + 1] = (float) point.pt.y;
      angles[i] = point.angle;
      // SIFT packs its layer above a signed octave; the others' octaves fit the byte as they are.
      octaves[i] = (byte) point.octave;
    }
    return Keypoints.of(xy, angles, octaves);
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
