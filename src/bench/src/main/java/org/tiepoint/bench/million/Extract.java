package org.tiepoint.bench.million;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Point;
import org.opencv.features2d.Feature2D;
import org.opencv.features2d.ORB;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** Extracts a million SIFT and a million ORB, or ten million SIFT, as .bvecs files. */
public final class Extract {
  private static final int QUERIES = 2_000;
  private static final int MILLION = 1_000_000;

  /**
   * A way to see a photograph. SIFT matches a turned view, whose rows are thus easy neighbours, but
   * not a mirrored or negative one. So those come first.
   */
  private record View(boolean mirrored, boolean negative, double degrees, double scale) {
    static final View PLAIN = new View(false, false, 0, 1);

    static final List<View> ALL =
        List.of(
            PLAIN,
            new View(true, false, 0, 1),
            new View(false, true, 0, 1),
            new View(true, true, 0, 1),
            new View(false, false, 30, 1.3),
            new View(true, false, 60, 0.8));

    void apply(Mat image) {
      if (mirrored) {
        Core.flip(image, image, 1);
      }
      if (negative) {
        Core.bitwise_not(image, image);
      }
      Point middle = new Point(image.cols() / 2.0, image.rows() / 2.0);
      Imgproc.warpAffine(
          image, image, Imgproc.getRotationMatrix2D(middle, degrees, scale), image.size());
    }
  }

  private Extract() {}

  /** Takes the folder to write to, then the photographs. */
  public static void main(String[] args) throws IOException {
    boolean tenMillion = args.length > 0 && args[0].equals("--ten-million");
    List<String> words = List.of(args).subList(tenMillion ? 1 : 0, args.length);
    if (words.size() < 2) {
      System.err.println("Usage: src/bench/run million.Extract [--ten-million] FOLDER PHOTO...");
      System.exit(2);
    }
    OpenCV.loadLocally();
    Path folder = Files.createDirectories(Path.of(words.get(0)));
    List<String> photos = words.subList(1, words.size());
    Feature2D sift = SIFT.create(0, 3, 0.01);
    if (tenMillion) {
      write(describe(sift, photos, View.ALL, 10 * MILLION), 10 * MILLION, folder, "sift10m");
    } else {
      List<View> plain = List.of(View.PLAIN);
      write(describe(sift, photos, plain, MILLION), MILLION, folder, "sift");
      write(describe(ORB.create(10 * MILLION), photos, plain, MILLION), MILLION, folder, "orb");
    }
  }

  /** All photographs in one view after another, until there are enough rows. */
  private static List<byte[]> describe(
      Feature2D detector, List<String> photos, List<View> views, int wanted) throws IOException {
    List<byte[]> rows = new ArrayList<>();
    for (int i = 0; i < views.size() && rows.size() < wanted + QUERIES; i++) {
      for (String photo : photos) {
        describe(detector, photo, views.get(i), rows);
      }
      System.err.printf("%,d rows after %s%n", rows.size(), views.get(i));
    }
    return rows;
  }

  private static void describe(Feature2D detector, String photo, View view, List<byte[]> rows)
      throws IOException {
    Mat image = Imgcodecs.imread(photo, Imgcodecs.IMREAD_GRAYSCALE);
    if (image.empty()) {
      throw new IOException("Cannot read the image " + photo);
    }
    view.apply(image);
    Mat descriptors = new Mat();
    detector.detectAndCompute(image, new Mat(), new MatOfKeyPoint(), descriptors);
    descriptors.convertTo(descriptors, CvType.CV_8U);
    for (int i = 0; i < descriptors.rows(); i++) {
      byte[] row = new byte[descriptors.cols()];
      descriptors.get(i, 0, row);
      rows.add(row);
    }
    image.release();
    descriptors.release();
  }

  private static void write(List<byte[]> rows, int most, Path folder, String name)
      throws IOException {
    if (rows.size() <= QUERIES) {
      throw new IllegalArgumentException("The photographs give only " + rows.size() + " rows");
    }
    // Shuffled, so that any prefix of the base is a fair sample of it.
    Collections.shuffle(rows, new Random(1));
    write(folder.resolve(name + "_query.bvecs"), rows.subList(0, QUERIES));
    write(
        folder.resolve(name + "_base.bvecs"),
        rows.subList(QUERIES, Math.min(rows.size(), QUERIES + most)));
  }

  private static void write(Path file, List<byte[]> rows) throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (byte[] row : rows) {
        out.writeInt(Integer.reverseBytes(row.length));
        out.write(row);
      }
    }
  }
}
