package org.tiepoint.bench.search;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nu.pattern.OpenCV;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.SIFT;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.Mats;
import org.tiepoint.opencv.OpenCvEstimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Verifier;

/** How many of each image's five best exhaustive pairs are among the likely pairs. */
public final class Likely {
  private static final int BEST = 5;

  private Likely() {}

  /** Takes the longest side, the most features, and folders of JPEG files to shuffle together. */
  public static void main(String[] args) throws IOException {
    if (args.length < 3) {
      System.err.println("Usage: src/bench/run search.Likely SIDE FEATURES FOLDER...");
      System.exit(2);
    }
    OpenCV.loadLocally();
    List<Features> images = new ArrayList<>();
    for (String folder : List.of(args).subList(2, args.length)) {
      try (Stream<Path> files = Files.list(Path.of(folder))) {
        for (Path file :
            files.filter(f -> f.toString().matches("(?i).*\\.jpg")).sorted().toList()) {
          images.add(describe(file, Integer.parseInt(args[0]), Integer.parseInt(args[1])));
        }
      }
    }
    Collections.shuffle(images, new Random(1));
    int count = images.size();
    Matcher matcher = Matcher.create();
    Verifier verifier = Verifier.of(matcher, new OpenCvEstimator());
    int[][] matches = new int[count][count];
    int[][] inliers = new int[count][count];
    matcher.matchPairs(
        images::get,
        ImagePairs.exhaustive(count),
        MatchOptions.ratio(0.8f).mutual(),
        (pair, found) -> {
          Features query = images.get(pair.query());
          Features train = images.get(pair.train());
          matches[pair.query()][pair.train()] = found.size();
          inliers[pair.query()][pair.train()] =
              verifier.verify(query, train, found, Geometry.FUNDAMENTAL).inliers().size();
        });
    Set<ImagePair> likely = Set.copyOf(ImagePairs.likely(count, images::get, BEST, matcher));
    System.out.printf(
        "%d of %d pairs hold %.3f of the best by matches, and %.3f of the best by inliers%n",
        likely.size(),
        count * (count - 1) / 2,
        recall(likely, count, (low, high) -> matches[low][high]),
        recall(likely, count, (low, high) -> inliers[low][high]));
  }

  private static Features describe(Path file, int side, int features) throws IOException {
    MatOfKeyPoint points = new MatOfKeyPoint();
    Mat rows = new Mat();
    SIFT.create(features).detectAndCompute(Detect.read(file, side), new Mat(), points, rows);
    return Mats.features(rows, points);
  }

  private static double recall(
      Set<ImagePair> likely, int count, ToIntBiFunction<Integer, Integer> worth) {
    long held = 0;
    for (int image = 0; image < count; image++) {
      int self = image;
      held +=
          IntStream.range(0, count)
              .filter(other -> other != self)
              .mapToObj(other -> new ImagePair(Math.min(self, other), Math.max(self, other)))
              .sorted(
                  Comparator.comparingInt(pair -> -worth.applyAsInt(pair.query(), pair.train())))
              .limit(BEST)
              .filter(likely::contains)
              .count();
    }
    return (double) held / (BEST * count);
  }
}
