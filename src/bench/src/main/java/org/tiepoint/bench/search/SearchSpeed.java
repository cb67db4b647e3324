package org.tiepoint.bench.search;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.OpenCvEstimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.VerifiedImage;
import org.tiepoint.verify.Verifier;

/** A warm verified query of 2,000 SIFT features on one thread, against {@link EachInTurn}. */
public final class SearchSpeed {
  private static final int QUERIES = 10;
  private static final int ROUNDS = 3;

  private SearchSpeed() {}

  /**
   * Takes the folder that {@link Detect} filled. Given a step, the peer is timed on one image in so
   * many, from another start for each query, and its time is multiplied to match.
   */
  public static void main(String[] args) {
    if (args.length < 1 || args.length > 2) {
      System.err.println("Usage: src/bench/run search.SearchSpeed FOLDER [STEP]");
      System.exit(2);
    }
    int step = args.length > 1 ? Integer.parseInt(args[1]) : 1;
    OpenCV.loadLocally();
    Core.setNumThreads(1);
    List<ListedPhoto> all = ListedPhoto.load(PhotoDetector.SIFT.file(Path.of(args[0])));
    List<ListedPhoto> stored = all.stream().filter(ListedPhoto::isStored).toList();
    List<ListedPhoto> full =
        all.stream()
            .filter(photo -> !photo.isStored() && photo.rows() >= PhotoDetector.FEATURES)
            .toList();
    List<ListedPhoto> queries = new ArrayList<>();
    for (int i = 0; i < QUERIES; i++) {
      queries.add(full.get(i * full.size() / QUERIES));
    }

    long start = System.nanoTime();
    Matcher matcher = Matcher.create();
    matcher.setThreads(1);
    stored.forEach(photo -> matcher.add(photo.features()));
    matcher.train();
    double ourBuild = millisSince(start);
    start = System.nanoTime();
    EachInTurn peer = new EachInTurn(stored);
    System.out.printf(
        "Building: Tiepoint %,.0f ms, FLANN %,.0f ms%n%n", ourBuild, millisSince(start));

    Verifier verifier = Verifier.of(matcher, new OpenCvEstimator());
    double[][] ours = new double[QUERIES][ROUNDS];
    String[] found = new String[QUERIES];
    for (int round = -2; round < ROUNDS; round++) {
      for (int i = 0; i < QUERIES; i++) {
        start = System.nanoTime();
        List<VerifiedImage> hits =
            verifier.search(queries.get(i).features(), 10, Geometry.HOMOGRAPHY);
        ours[i][Math.max(0, round)] = millisSince(start);
        found[i] = hits.isEmpty() ? "nothing" : stored.get(hits.get(0).image()).scene();
      }
    }
    System.out.println(
        "| Query | Tiepoint, ms | Finds | Each in turn, ms | Finds | Times as fast |");
    System.out.println("|---|--:|---|--:|---|--:|");
    double ourSum = 0;
    double peerSum = 0;
    for (int i = 0; i < QUERIES; i++) {
      ListedPhoto query = queries.get(i);
      start = System.nanoTime();
      String peerFound = peer.best(query, i % step, step).map(ListedPhoto::scene).orElse("nothing");
      double theirs = step * millisSince(start);
      Arrays.sort(ours[i]);
      double median = ours[i][ROUNDS / 2];
      System.out.printf(
          "| %s %s | %.0f | %s | %,.0f | %s | %.0f |%n",
          query.role(),
          query.scene(),
          median,
          found[i],
          theirs,
          step == 1 ? peerFound : "",
          theirs / median);
      ourSum += median;
      peerSum += theirs;
    }
    System.out.printf(
        "| mean | %.0f | | %,.0f | | %.0f |%n",
        ourSum / QUERIES, peerSum / QUERIES, peerSum / ourSum);
  }

  private static double millisSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }
}
