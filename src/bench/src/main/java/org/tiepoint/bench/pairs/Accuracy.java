package org.tiepoint.bench.pairs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.files.ByteMeaning;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.data.Descriptors;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.opencv.Mats;
import org.tiepoint.search.internal.RatioTest;

/** Recall and precision of the default matcher on every scene. No clock is involved. */
public final class Accuracy {
  private static final int FEWEST_MATCHES = 200;
  private static final float[] RATIOS = {0.6f, 0.8f, 0.95f};

  private Accuracy() {}

  /**
   * Arguments pick detectors; without any, all run but ASIFT, whose exact search takes too long.
   */
  public static void main(String[] args) {
    System.out.println(KernelSet.describe());
    System.out.println(
        "| Descriptors | Pairs of images | Least recall | Least precision | Least share of nearest"
            + " neighbours |");
    for (Detector detector : Detector.values()) {
      if (args.length == 0
          ? detector != Detector.ASIFT
          : List.of(args).contains(detector.toString())) {
        List<Pair> pairs = pairs(detector);
        report(detector.name(), pairs);
        if (detector == Detector.SIFT) {
          report("RootSIFT", pairs.stream().map(Accuracy::rootSift).toList());
        }
      }
    }
    report(
        "SIFT, Lund", List.of(files("lund_door_descriptors_0.npy", "lund_door_descriptors_1.npy")));
    report("DISK", List.of(files("disk_desc1.npy", "disk_desc2.npy")));
  }

  private static List<Pair> pairs(Detector detector) {
    List<Pair> pairs = new ArrayList<>();
    for (String scene : List.of("bark", "boat", "graf", "leuven")) {
      IntStream.range(1, 6).forEach(view -> pairs.add(pair(detector, "oxford/" + scene, 0, view)));
    }
    for (int view = 3; view < 6; view++) {
      pairs.add(pair(detector, "sceaux", 3, view + 1));
      pairs.add(pair(detector, "fountain/images", 3, view + 1));
      pairs.add(pair(detector, "kitti/image_l", 3, view + 1));
    }
    pairs.add(pair(detector, "sceaux", 3, 4).subsample(8000));
    pairs.add(pair(detector, "sceaux", 3, 4).subsample(3000));
    return pairs;
  }

  private static Pair pair(Detector detector, String scene, int first, int second) {
    Pair pair =
        Scenes.pair(detector, Scenes.images(scene).get(first), Scenes.images(scene).get(second));
    return new Pair(scene + " " + first + "-" + second, pair.query, pair.train);
  }

  private static Pair rootSift(Pair sift) {
    return new Pair(sift.features, Mats.rootSift(sift.query), Mats.rootSift(sift.train));
  }

  private static Pair files(String first, String second) {
    return new Pair(first, file(first), file(second));
  }

  private static Mat file(String name) {
    return Pair.matrix(
        DescriptorFiles.read(
            Scenes.DATA.resolve("descriptors").resolve(name), ByteMeaning.NUMBERS, null));
  }

  private static void report(String name, List<Pair> pairs) {
    double recall = 1, precision = 1, nearest = 1;
    Matcher matcher = Matcher.create();
    for (Pair pair : pairs) {
      Descriptors query = Mats.descriptors(pair.query);
      Descriptors train = Mats.descriptors(pair.train);
      Neighbors truth = Matcher.create("exact").knn(query, train, 2);
      Neighbors two = matcher.knn(query, train, 2);
      nearest =
          Math.min(
              nearest,
              Math.min(
                  nearestShare(two, truth), nearestShare(matcher.knn(query, train, 1), truth)));
      for (float ratio : RATIOS) {
        Set<Match> expected = new HashSet<>(passing(truth, ratio));
        if (expected.size() < FEWEST_MATCHES && pairs.size() > 1) {
          continue;
        }
        for (List<Match> found :
            List.of(passing(two, ratio), matcher.match(query, train, MatchOptions.ratio(ratio)))) {
          double hits = (double) found.stream().filter(expected::contains).count();
          recall = Math.min(recall, expected.isEmpty() ? 1 : hits / expected.size());
          precision = Math.min(precision, found.isEmpty() ? 1 : hits / found.size());
        }
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.3f | %.3f | %.3f |%n",
        name,
        pairs.size(),
        recall,
        precision,
        nearest);
  }

  private static double nearestShare(Neighbors found, Neighbors truth) {
    return (double)
            IntStream.range(0, truth.queries())
                .filter(q -> found.distance(q, 0) == truth.distance(q, 0))
                .count()
        / truth.queries();
  }

  private static List<Match> passing(Neighbors two, float ratio) {
    RatioTest test = new RatioTest(ratio);
    return IntStream.range(0, two.queries())
        .filter(q -> test.passes(two.distance(q, 0), two.distance(q, 1)))
        .mapToObj(q -> new Match(q, 0, two.row(q, 0), two.distance(q, 0)))
        .toList();
  }
}
