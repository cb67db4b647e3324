package org.tiepoint.bench.geometry;

import static org.tiepoint.cli.internal.images.Detector.ASIFT;
import static org.tiepoint.cli.internal.images.Detector.ORB;
import static org.tiepoint.cli.internal.images.Detector.SIFT;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import nu.pattern.OpenCV;
import org.hipparchus.linear.RealMatrix;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.OpenCvEstimator;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Intrinsics;
import org.tiepoint.verify.Verification;
import org.tiepoint.verify.Verifier;

/** Measures the filter and the poses, and marks each target that is missed. */
public final class GeometryTargets {
  private static final int PIXELS = 3;
  private static final int POSE_DEGREES = 5;
  private static final int HEADING_DEGREES = 10;
  private static final double THIRD = 1 / 3.0;

  private final DataFolder data;
  private final Matcher matcher = Matcher.create();
  private final Verifier verifier = Verifier.of(matcher, new OpenCvEstimator());

  private GeometryTargets(DataFolder data) {
    this.data = data;
  }

  /** Takes the folder of the data sets, and the parts to run if not all. */
  public static void main(String[] args) {
    List<String> parts = List.of("oxford", "fountain", "kitti", "graf", "time");
    List<String> chosen = args.length > 1 ? List.of(args).subList(1, args.length) : parts;
    if (args.length == 0 || !parts.containsAll(chosen)) {
      System.err.println("Usage: src/bench/run geometry.GeometryTargets FOLDER " + parts);
      System.exit(2);
    }
    OpenCV.loadLocally();
    GeometryTargets targets = new GeometryTargets(new DataFolder(Path.of(args[0])));
    System.out.println("| Measure | Result | Target |\n|---|--:|--:|");
    for (String part : chosen) {
      switch (part) {
        case "oxford" -> targets.oxford();
        case "fountain" -> targets.fountain();
        case "kitti" -> targets.kitti();
        case "graf" -> targets.graf();
        default -> targets.time();
      }
    }
  }

  private void row(String work, String measured, String target, boolean met) {
    System.out.printf("| %s | %s | %s%s |%n", work, measured, target, met ? "" : ", missed");
  }

  private void oxford() {
    List<String> ways = List.of("ratio 0.8", "the filter", "the verifier");
    long[] right = new long[ways.size()];
    long[] kept = new long[ways.size()];
    for (String scene : List.of("bark", "boat", "graf", "leuven")) {
      Features first = data.features("oxford/" + scene + "/img1.png", 1, SIFT, 0);
      for (int view = 2; view <= 6; view++) {
        Features second = data.features("oxford/" + scene + "/img" + view + ".png", 1, SIFT, 0);
        List<List<Match>> found =
            List.of(
                matcher.match(first, second, MatchOptions.ratio(0.8f)),
                matcher.match(first, second, MatchOptions.nearest().locallyAffine()),
                verifier.verify(first, second, Geometry.HOMOGRAPHY).matches());
        for (int way = 0; way < ways.size(); way++) {
          right[way] += onHomography(first, second, found.get(way), scene, view);
          kept[way] += found.get(way).size();
        }
      }
    }
    for (int way = 0; way < ways.size(); way++) {
      double share = right[way] / (double) kept[way];
      String name = "Oxford, " + ways.get(way);
      boolean free = way == 0;
      row(
          name + ": right matches",
          "%,d".formatted(right[way]),
          free ? "" : "14,500",
          free || right[way] >= 14_500);
      row(
          name + ": share that is right",
          "%.3f".formatted(share),
          free ? "" : "0.95",
          free || share >= 0.95);
    }
  }

  private long onHomography(
      Features first, Features second, List<Match> matches, String scene, int view) {
    RealMatrix truth = Placement.matrix(data.numbers("oxford/" + scene + "/H1to" + view + "p"));
    Keypoints from = first.keypoints().orElseThrow();
    Keypoints to = second.keypoints().orElseThrow();
    return matches.stream()
        .filter(
            match -> {
              double[] at =
                  truth.operate(new double[] {from.x(match.query()), from.y(match.query()), 1});
              return Math.hypot(
                      at[0] / at[2] - to.x(match.row()), at[1] / at[2] - to.y(match.row()))
                  <= PIXELS;
            })
        .count();
  }

  private void fountain() {
    List<Features> views = new ArrayList<>();
    List<Placement> places = new ArrayList<>();
    double[] values = {};
    for (int view = 0; view < 11; view++) {
      views.add(data.features("fountain/images/%04d.jpg".formatted(view), THIRD, SIFT, 0));
      values = data.numbers("fountain/gt_dense_cameras/%04d.jpg.camera".formatted(view));
      places.add(
          Placement.of(Arrays.copyOfRange(values, 12, 21), Arrays.copyOfRange(values, 21, 24)));
    }
    Intrinsics camera =
        new Intrinsics(
            THIRD * values[0],
            THIRD * values[4],
            THIRD * (values[2] + 0.5) - 0.5,
            THIRD * (values[5] + 0.5) - 0.5);
    List<PosedPair> pairs = new ArrayList<>();
    for (int i = 0; i < views.size(); i++) {
      for (int j = i + 5; j < views.size(); j++) {
        pairs.add(
            new PosedPair(views.get(i), views.get(j), camera, places.get(i).to(places.get(j))));
      }
    }
    poses("essential", pairs, pair -> pair.byEssential(verifier), 19, 0);
    poses("fundamental", pairs, pair -> pair.byFundamental(verifier), 14, 1);
    inliers("Fountain", pairs, verifier);
    inliers("Fountain, guided", pairs, verifier.guided());
  }

  private void poses(
      String model,
      List<PosedPair> pairs,
      Function<PosedPair, Optional<Placement>> fit,
      int leastRight,
      int mostWrong) {
    int right = 0;
    int wrong = 0;
    for (PosedPair pair : pairs) {
      Placement found = fit.apply(pair).orElse(null);
      if (found != null) {
        double off =
            Math.max(found.degreesOfTurn(pair.truth()), found.degreesOfHeading(pair.truth()));
        right += off <= POSE_DEGREES ? 1 : 0;
        wrong += off <= POSE_DEGREES ? 0 : 1;
      }
    }
    String name = "Fountain's %d wide pairs, %s: ".formatted(pairs.size(), model);
    row(name + "right poses", "" + right, "" + leastRight, right >= leastRight);
    row(name + "wrong poses", "" + wrong, "" + mostWrong, wrong <= mostWrong);
  }

  private void inliers(String work, List<PosedPair> pairs, Verifier by) {
    long right = 0;
    long all = 0;
    for (PosedPair pair : pairs) {
      List<Match> inliers = by.verify(pair.first(), pair.second(), Geometry.FUNDAMENTAL).inliers();
      right += pair.right(inliers);
      all += inliers.size();
    }
    row(work + ": inliers on their true lines", "%,d".formatted(right), "", true);
    row(work + ": other inliers", "%,d".formatted(all - right), "", true);
  }

  private void kitti() {
    double[] lens = data.numbers("kitti/calib.txt");
    Intrinsics camera = new Intrinsics(lens[0], lens[5], lens[2], lens[6]);
    double[] poses = data.numbers("kitti/poses.txt");
    List<Features> frames = new ArrayList<>();
    List<Placement> places = new ArrayList<>();
    for (int at = 0; at < poses.length; at += 12) {
      frames.add(data.features("kitti/image_l/%06d.png".formatted(at / 12), 1, ORB, 2000));
      double[] p = Arrays.copyOfRange(poses, at, at + 12);
      double[] rotation = {p[0], p[1], p[2], p[4], p[5], p[6], p[8], p[9], p[10]};
      places.add(Placement.of(rotation, p[3], p[7], p[11]));
    }
    int off = 0;
    for (int i = 1; i < frames.size(); i++) {
      Placement truth = places.get(i - 1).to(places.get(i));
      Optional<Placement> found =
          new PosedPair(frames.get(i - 1), frames.get(i), camera, truth).byEssential(verifier);
      off +=
          found.filter(step -> step.degreesOfHeading(truth) <= HEADING_DEGREES).isEmpty() ? 1 : 0;
    }
    row(
        "KITTI's %d steps: headings over 10 degrees off, or missing".formatted(frames.size() - 1),
        "" + off,
        "0",
        off == 0);
  }

  private void graf() {
    Features first = data.features("oxford/graf/img1.png", 1, ASIFT, 0);
    for (int view = 5; view <= 6; view++) {
      Features second = data.features("oxford/graf/img" + view + ".png", 1, ASIFT, 0);
      Verification result = verifier.verify(first, second, Geometry.HOMOGRAPHY);
      long right = onHomography(first, second, result.inliers(), "graf", view);
      row(
          "Graf 1-" + view + " with asift: inliers within 3 pixels",
          "%,d".formatted(right),
          "verified",
          2 * right > result.inliers().size());
    }
  }

  private void time() {
    List<Features> views =
        IntStream.of(7103, 7104)
            .mapToObj(view -> data.features("sceaux/100_" + view + ".JPG", 1, SIFT, 8000))
            .toList();
    double share = FilterCost.overSearch(views.get(0), views.get(1));
    row(
        "The filter's time on 8,000 SIFT, over the search's",
        "%.2f".formatted(share),
        "0.5",
        share <= 0.5);
  }
}
