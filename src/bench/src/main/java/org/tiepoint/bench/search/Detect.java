package org.tiepoint.bench.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import nu.pattern.OpenCV;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.match.Features;
import org.tiepoint.opencv.Mats;

/**
 * Detects the features of the listed photographs and of their altered copies, once. A line of
 * photographs.txt has a role, a scene and a path.
 */
public final class Detect {
  private static final int SIDE = 800;
  private static final int COPIES = 30;
  private static final Set<String> COPIED =
      Set.of("astronaut", "box", "picosdeeuropa", "path", "street");

  /** The frames of a long series are much alike, so only some are altered into queries. */
  private static final int ALTERED_OF_A_SCENE = 2;

  private final Map<PhotoDetector, List<ListedPhoto>> photos = new EnumMap<>(PhotoDetector.class);
  private final Alterations alter = new Alterations(new Random(1));
  private final List<String> scenes = new ArrayList<>();

  private Detect() {}

  /** Takes the folder that holds {@code data} and {@code debian}, and writes to it. */
  public static void main(String[] args) throws IOException {
    if (args.length != 1) {
      System.err.println("Usage: src/bench/run search.Detect FOLDER");
      System.exit(2);
    }
    OpenCV.loadLocally();
    Path folder = Path.of(args[0]);
    Detect detect = new Detect();
    try (InputStream list = requireNonNull(Detect.class.getResourceAsStream("photographs.txt"))) {
      for (String line : new String(list.readAllBytes(), UTF_8).lines().toList()) {
        String[] fields = line.split(" ", 3);
        detect.add(fields[0], fields[1], read(folder.resolve(fields[2]), SIDE));
      }
    }
    detect.photos.forEach((detector, all) -> ListedPhoto.save(all, detector.file(folder)));
  }

  static Mat read(Path file, int side) throws IOException {
    Mat image = Imgcodecs.imread(file.toString(), Imgcodecs.IMREAD_GRAYSCALE);
    if (image.empty()) {
      throw new IOException("Cannot read the image " + file);
    }
    double scale = Math.min(1, (double) side / Math.max(image.cols(), image.rows()));
    Mat shrunk = Alterations.resized(image, scale);
    image.release();
    return shrunk;
  }

  private void add(String role, String scene, Mat image) {
    describe(role, scene, image);
    if (!role.equals(ListedPhoto.STORED)) {
      return;
    }
    for (int copy = 1; copy < COPIES && COPIED.contains(scene); copy++) {
      describe(ListedPhoto.COPY, scene, copy % 3 == 0 ? image : alter.reuploaded(image));
    }
    scenes.add(scene);
    if (scenes.stream().filter(scene::equals).count() <= ALTERED_OF_A_SCENE) {
      describe("crop", scene, alter.cropped(image));
      describe("turned", scene, alter.turned(image));
      describe("recompressed", scene, alter.recompressed(image));
    }
  }

  private void describe(String role, String scene, Mat image) {
    for (PhotoDetector detector : PhotoDetector.values()) {
      MatOfKeyPoint points = new MatOfKeyPoint();
      Mat rows = new Mat();
      detector.create().detectAndCompute(image, new Mat(), points, rows);
      Features features = Mats.features(rows, points);
      photos
          .computeIfAbsent(detector, d -> new ArrayList<>())
          .add(new ListedPhoto(role, scene, features));
      rows.release();
    }
  }
}
