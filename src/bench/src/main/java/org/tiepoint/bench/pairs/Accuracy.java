package org.tiepoint.bench.pairs;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.bench.Job;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.files.ByteMeaning;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.opencv.Mats;
import org.tiepoint.opencv.TiepointMatcher;

/** Recall and precision of the default matcher on every scene. No clock is involved. */
public final class Accuracy {
  private static final int FEWEST_MATCHES = 200;

  private Accuracy() {}

  /** Arguments pick detectors; without any, all run. */
  public static void main(String[] args) {
    System.out.println(KernelSet.describe());
    System.out.println(
        "| Descriptors | Pairs | Least recall | Least precision | Mean recall | Mean precision |");
    for (Detector detector : Detector.values()) {
      if (args.length == 0 || List.of(args).contains(detector.toString())) {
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
    DoubleSummaryStatistics recall = new DoubleSummaryStatistics();
    DoubleSummaryStatistics precision = new DoubleSummaryStatistics();
    TiepointMatcher matcher = TiepointMatcher.create();
    for (Pair pair : pairs) {
      if (pair.trueMatches() < FEWEST_MATCHES && pairs.size() > 1) {
        continue;
      }
      for (Job job : List.of(Job.ratioMatch(matcher, pair), Job.knnMatch(matcher, pair))) {
        Pair.Quality quality = pair.quality(job.run().get());
        recall.accept(quality.recall());
        precision.accept(quality.precision());
        if (Math.min(quality.recall(), quality.precision()) < 0.985) {
          System.err.println("Weak: " + name + " " + pair + ": " + quality);
        }
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.3f | %.3f | %.3f | %.3f |%n",
        name,
        recall.getCount() / 2,
        recall.getMin(),
        precision.getMin(),
        recall.getAverage(),
        precision.getAverage());
  }
}
