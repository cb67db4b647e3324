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
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.Feature2D;
import org.opencv.features2d.ORB;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;

/** Extracts a million SIFT and a million ORB descriptors from photographs, as .bvecs files. */
public final class Extract {
  private static final int QUERIES = 2_000;
  private static final int BASE = 1_000_000;

  private Extract() {}

  /** Takes the folder to write to, then the photographs. */
  public static void main(String[] args) throws IOException {
    if (args.length < 2) {
      System.err.println("Usage: src/bench/run million.Extract FOLDER PHOTO...");
      System.exit(2);
    }
    OpenCV.loadLocally();
    Path folder = Files.createDirectories(Path.of(args[0]));
    List<String> photos = List.of(args).subList(1, args.length);
    extract("sift", SIFT.create(0, 3, 0.01), photos, folder);
    extract("orb", ORB.create(10_000_000), photos, folder);
  }

  private static void extract(String name, Feature2D detector, List<String> photos, Path folder)
      throws IOException {
    List<byte[]> rows = new ArrayList<>();
    for (String photo : photos) {
      describe(photo, detector, rows);
      System.err.printf("%s: %,d rows after %s%n", name, rows.size(), photo);
    }
    if (rows.size() <= QUERIES) {
      throw new IllegalArgumentException("The photographs give only " + rows.size() + " rows");
    }
    // Shuffled, so that any prefix of the base is a fair sample of it.
    Collections.shuffle(rows, new Random(1));
    write(folder.resolve(name + "_query.bvecs"), rows.subList(0, QUERIES));
    write(
        folder.resolve(name + "_base.bvecs"),
        rows.subList(QUERIES, Math.min(rows.size(), QUERIES + BASE)));
  }

  private static void describe(String photo, Feature2D detector, List<byte[]> rows)
      throws IOException {
    Mat image = Imgcodecs.imread(photo, Imgcodecs.IMREAD_GRAYSCALE);
    if (image.empty()) {
      throw new IOException("Cannot read the image " + photo);
    }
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

  private static void write(Path file, List<byte[]> rows) throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (byte[] row : rows) {
        out.writeInt(Integer.reverseBytes(row.length));
        out.write(row);
      }
    }
  }
}
