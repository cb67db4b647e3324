package org.tiepoint.bench.search;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import nu.pattern.OpenCV;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.RankedImage;
import org.tiepoint.opencv.OpenCvEstimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.VerifiedImage;
import org.tiepoint.verify.Verifier;

/** How often a search finds the right photograph first, and how often it finds an absent one. */
public final class SearchAccuracy {
  private static final int LEAST_FEATURES = 50;
  private static final int TOP = 10;
  private static final Map<String, String> ROLES =
      Map.of(
          "crop",
          "A crop",
          "turned",
          "A turned copy",
          "recompressed",
          "A smaller, poor JPEG",
          "view",
          "Another view");

  private final List<ListedPhoto> all;
  private final List<ListedPhoto> stored;
  private final Matcher matcher;
  private final Verifier verifier;
  private final Geometry geometry;

  private SearchAccuracy(List<ListedPhoto> all, Geometry geometry) {
    this.all = all;
    this.geometry = geometry;
    this.stored = all.stream().filter(ListedPhoto::isStored).toList();
    this.matcher = ListedPhoto.index(stored);
    this.verifier = Verifier.of(matcher, new OpenCvEstimator());
  }

  /** Takes the folder that {@link Detect} filled. Each miss goes to standard error. */
  public static void main(String[] args) {
    if (args.length < 2 || args.length > 3) {
      System.err.println("Usage: src/bench/run search.SearchAccuracy FOLDER sift|orb [GEOMETRY]");
      System.exit(2);
    }
    OpenCV.loadLocally();
    PhotoDetector detector = PhotoDetector.valueOf(args[1].toUpperCase(Locale.ROOT));
    Geometry geometry =
        args.length > 2 ? Geometry.valueOf(args[2].toUpperCase(Locale.ROOT)) : Geometry.HOMOGRAPHY;
    SearchAccuracy accuracy =
        new SearchAccuracy(ListedPhoto.load(detector.file(Path.of(args[0]))), geometry);
    accuracy.present();
    accuracy.absent();
  }

  private void present() {
    System.out.printf(
        "%d stored images, %,d rows%n%n",
        stored.size(), stored.stream().mapToInt(ListedPhoto::rows).sum());
    System.out.println("| Query | Count | Right first hit | Wrong images listed |");
    System.out.println("|---|--:|--:|--:|");
    for (String role : List.of("crop", "turned", "recompressed", "view")) {
      List<ListedPhoto> queries =
          all.stream()
              .filter(photo -> photo.role().equals(role) && photo.rows() >= LEAST_FEATURES)
              .toList();
      int right = 0;
      int wrong = 0;
      for (ListedPhoto query : queries) {
        List<VerifiedImage> hits = verifier.search(query.features(), TOP, geometry);
        wrong += wrong(query, hits);
        if (!hits.isEmpty() && shows(hits.get(0).image(), query)) {
          right++;
        } else {
          System.err.printf("missed: %s %s of %d features%n", role, query.scene(), query.rows());
        }
      }
      System.out.printf("| %s | %d | %d | %d |%n", ROLES.get(role), queries.size(), right, wrong);
    }
  }

  /** Each stored photograph is also an absent one, to a ranking that leaves out its scene. */
  private void absent() {
    List<ListedPhoto> absent =
        all.stream().filter(photo -> photo.role().equals(ListedPhoto.ABSENT)).toList();
    System.out.printf(
        "| A photograph that is not stored | %2$d | - | %1$d |%n",
        absent.stream()
            .filter(query -> wrong(query, verifier.search(query.features(), TOP, geometry)) > 0)
            .count(),
        absent.size());
    List<ListedPhoto> originals =
        all.stream().filter(photo -> photo.role().equals(ListedPhoto.STORED)).toList();
    System.out.printf(
        "| A stored one, with its scene left out | %2$d | - | %1$d |%n",
        originals.stream().filter(query -> wrong(query, outsideItsScene(query)) > 0).count(),
        originals.size());
  }

  private List<VerifiedImage> outsideItsScene(ListedPhoto query) {
    boolean[] own = new boolean[stored.size()];
    for (int image = 0; image < own.length; image++) {
      own[image] = shows(image, query);
    }
    List<RankedImage> ranking =
        matcher.rank(query.features().descriptors(), TOP, 0.8f, (q, image, row) -> !own[image]);
    return verifier.verify(query.features(), ranking, geometry);
  }

  private int wrong(ListedPhoto query, List<VerifiedImage> hits) {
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

  private boolean shows(int image, ListedPhoto query) {
    return stored.get(image).scene().equals(query.scene());
  }
}
