package org.tiepoint.bench.search;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import nu.pattern.OpenCV;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.RankedImage;
import org.tiepoint.opencv.OpenCvEstimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.VerifiedImage;
import org.tiepoint.verify.Verifier;

/** How often a search finds the right photograph first, and how often it finds an absent one. */
public final class Accuracy {
  private static final int LEAST_FEATURES = 50;
  private static final int TOP = 10;

  private final List<Photo> all;
  private final List<Photo> stored;
  private final Matcher matcher;
  private final Verifier verifier;
  private final Geometry geometry;

  private Accuracy(List<Photo> all, Geometry geometry) {
    this.all = all;
    this.geometry = geometry;
    this.stored = all.stream().filter(Photo::isStored).toList();
    this.matcher = Photo.index(stored);
    this.verifier = Verifier.of(matcher, new OpenCvEstimator());
  }

  /** Takes the folder that {@link Detect} filled. Each miss goes to standard error. */
  public static void main(String[] args) {
    if (args.length < 2 || args.length > 3) {
      System.err.println("Usage: src/bench/run search.Accuracy FOLDER sift|orb [GEOMETRY]");
      System.exit(2);
    }
    OpenCV.loadLocally();
    Detector detector = Detector.valueOf(args[1].toUpperCase(Locale.ROOT));
    Geometry geometry =
        args.length > 2 ? Geometry.valueOf(args[2].toUpperCase(Locale.ROOT)) : Geometry.HOMOGRAPHY;
    Accuracy accuracy = new Accuracy(Photo.load(detector.file(Path.of(args[0]))), geometry);
    accuracy.present();
    accuracy.absent();
  }

  private void present() {
    System.out.printf(
        "%d stored images, %,d rows%n%n| Query | Count | Ranked first | Verified first | Wrong hits"
            + " |%n|---|--:|--:|--:|--:|%n",
        stored.size(), stored.stream().mapToInt(Photo::rows).sum());
    int[] total = new int[4];
    for (String role : List.of("crop", "turned", "recompressed", "view")) {
      int[] counts = new int[4];
      for (Photo query : all) {
        if (query.role().equals(role) && query.rows() >= LEAST_FEATURES) {
          int[] outcome = outcome(query);
          for (int i = 0; i < counts.length; i++) {
            counts[i] += outcome[i];
            total[i] += outcome[i];
          }
        }
      }
      print(role, counts);
    }
    print("all", total);
  }

  /** One for the query, whether each first hit is right, and how many wrong images verified. */
  private int[] outcome(Photo query) {
    List<RankedImage> ranked = matcher.rank(query.features().descriptors(), 1);
    List<VerifiedImage> hits = verifier.search(query.features(), TOP, geometry);
    boolean rankedFirst = !ranked.isEmpty() && shows(ranked.get(0).image(), query);
    boolean verifiedFirst = !hits.isEmpty() && shows(hits.get(0).image(), query);
    if (!verifiedFirst) {
      System.err.printf(
          "missed: %s %s of %d features%n", query.role(), query.scene(), query.rows());
    }
    return new int[] {1, rankedFirst ? 1 : 0, verifiedFirst ? 1 : 0, wrong(query, hits)};
  }

  private static void print(String role, int[] counts) {
    System.out.printf(
        "| %s | %d | %.3f | %.3f | %d |%n",
        role, counts[0], (double) counts[1] / counts[0], (double) counts[2] / counts[0], counts[3]);
  }

  /** Each stored photograph is also an absent one, to a ranking that leaves out its scene. */
  private void absent() {
    List<Photo> absent = all.stream().filter(photo -> photo.role().equals(Photo.ABSENT)).toList();
    System.out.printf(
        "%nAbsent photographs that verify: %d of %d%n",
        absent.stream()
            .filter(query -> wrong(query, verifier.search(query.features(), TOP, geometry)) > 0)
            .count(),
        absent.size());
    List<Photo> originals =
        all.stream().filter(photo -> photo.role().equals(Photo.STORED)).toList();
    System.out.printf(
        "Stored photographs that verify outside their scene: %d of %d%n",
        originals.stream().filter(query -> wrong(query, outsideItsScene(query)) > 0).count(),
        originals.size());
  }

  private List<VerifiedImage> outsideItsScene(Photo query) {
    boolean[] own = new boolean[stored.size()];
    for (int image = 0; image < own.length; image++) {
      own[image] = shows(image, query);
    }
    List<RankedImage> ranking =
        matcher.rank(query.features().descriptors(), TOP, 0.8f, (q, image, row) -> !own[image]);
    return verifier.verify(query.features(), ranking, geometry);
  }

  private int wrong(Photo query, List<VerifiedImage> hits) {
    int wrong = 0;
    for (VerifiedImage hit : hits) {
      if (!shows(hit.image(), query)) {
        wrong++;
        System.err.printf(
            "wrong: %s %s finds %s, with %d votes and %d inliers%n",
            query.role(),
            query.scene(),
            stored.get(hit.image()).scene(),
            hit.votes(),
            hit.inliers().size());
      }
    }
    return wrong;
  }

  private boolean shows(int image, Photo query) {
    return stored.get(image).scene().equals(query.scene());
  }
}
