package org.tiepoint.bench.sfm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.opencv.core.DMatch;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.Point;
import org.tiepoint.bench.sfm.OxfordScene.Detector;
import org.tiepoint.bench.sfm.OxfordScene.Score;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.opencv.Mats;
import org.tiepoint.opencv.TiepointMatcher;

/**
 * Correct and kept matches of each filter under exact search, from view 1 of each Oxford scene to
 * views 2 to 6. Argument: the folder of the scenes.
 */
public final class Filters {
  private static final List<String> SCENES = List.of("bark", "boat", "graf", "leuven");
  private static final MatchOptions RATIO = MatchOptions.ratio(0.8f);

  /** Features that truly lie in one square of this side in the first view are one landmark. */
  private static final int LANDMARK_PIXELS = 6;

  private final Map<String, List<Score>> rows = new LinkedHashMap<>();

  private Filters() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 1) {
      throw new IllegalArgumentException("Usage: sfm.Filters OXFORD_FOLDER");
    }
    for (Detector detector : Detector.values()) {
      Filters table = new Filters();
      for (String name : SCENES) {
        OxfordScene scene = OxfordScene.read(Path.of(args[0], name), detector, 2, 3, 4, 5, 6);
        table.measurePairs(scene, detector);
        table.measurePooled(scene);
      }
      table.print(detector);
    }
  }

  private void measurePairs(OxfordScene scene, Detector detector) {
    int cap = detector == Detector.SIFT ? 200 : 50;
    Map<String, MatchOptions> filters = new LinkedHashMap<>();
    filters.put("nearest()", MatchOptions.nearest());
    filters.put("nearest().mutual()", MatchOptions.nearest().mutual());
    filters.put("ratio(0.8)", RATIO);
    filters.put(".mutual()", RATIO.mutual());
    filters.put(".twoWayRatio()", RATIO.twoWayRatio());
    filters.put(".maxDistance(" + cap + ")", RATIO.maxDistance(cap));
    filters.put(".oneToOne()", RATIO.oneToOne());
    filters.put(".best(100)", RATIO.best(100));
    filters.put(".rotationHistogram()", RATIO.rotationHistogram());
    filters.put(".fginn(10)", RATIO.fginn(10));
    filters.forEach(
        (name, options) -> pairs("`" + name + "`", scene, "exact", view -> view, options));
    if (detector == Detector.SIFT) {
      UnaryOperator<CalibratedView> root = view -> view.with(Mats.rootSift(view.descriptors()));
      // These two distances are squares of Euclidean ones, so the same test has the ratio squared.
      MatchOptions squared = MatchOptions.ratio(0.64f);
      pairs("RootSIFT", scene, "exact", root, RATIO);
      pairs("Cosine, ratio 0.64", scene, "exact(metric=cosine)", view -> view, squared);
      pairs(
          "Inner product of RootSIFT, ratio 0.64",
          scene,
          "exact(metric=inner-product)",
          root,
          squared);
    }
  }

  private void pairs(
      String name,
      OxfordScene scene,
      String spec,
      UnaryOperator<CalibratedView> convert,
      MatchOptions options) {
    TiepointMatcher matcher = TiepointMatcher.withIndex(spec);
    CalibratedView query = convert.apply(scene.first());
    Score sum = Score.NONE;
    for (int i = 0; i < scene.others().size(); i++) {
      CalibratedView train = convert.apply(scene.others().get(i));
      sum = sum.plus(scene.score(i, query.match(matcher, train, options)));
    }
    add(name, sum);
  }

  /** All other views in one collection, so that each query has one match in all. */
  private void measurePooled(OxfordScene scene) {
    TiepointMatcher matcher = TiepointMatcher.withIndex("exact");
    matcher.add(scene.others().stream().map(CalibratedView::descriptors).toList());
    int[][] landmarks = new int[scene.others().size()][];
    Arrays.setAll(
        landmarks,
        i ->
            Arrays.stream(scene.others().get(i).movedBy(scene.truths().get(i).inv()).positions())
                .mapToInt(Filters::landmark)
                .toArray());
    pooled("Pooled: `ratio(0.8)`", scene, matcher, RATIO);
    pooled("Pooled: `.ratioPerImage()`", scene, matcher, RATIO.ratioPerImage());
    pooled(
        "Pooled: `.ratioPerLandmark(...)`",
        scene,
        matcher,
        RATIO.ratioPerLandmark((image, row) -> landmarks[image][row]));
  }

  private static int landmark(Point point) {
    return Math.min(point.x, point.y) < 0 || Math.max(point.x, point.y) > 10_000
        ? -1
        : ((int) (point.y / LANDMARK_PIXELS) << 16) | (int) (point.x / LANDMARK_PIXELS);
  }

  private void pooled(
      String name, OxfordScene scene, TiepointMatcher matcher, MatchOptions options) {
    MatOfDMatch matches = new MatOfDMatch();
    matcher.match(scene.first().descriptors(), scene.first().keypoints(), matches, options);
    Score sum = Score.NONE;
    for (int i = 0; i < scene.others().size(); i++) {
      int image = i;
      sum =
          sum.plus(
              scene.score(
                  i,
                  matches.toList().stream().filter(m -> m.imgIdx == image).toArray(DMatch[]::new)));
    }
    add(name, sum);
  }

  private void add(String name, Score score) {
    rows.computeIfAbsent(name, unused -> new ArrayList<>()).add(score);
  }

  private void print(Detector detector) {
    System.out.println(
        "| " + detector + ", correct / kept | " + String.join(" | ", SCENES) + " | All |");
    System.out.println("|---".repeat(SCENES.size() + 2) + "|");
    rows.forEach(
        (name, scores) -> {
          System.out.print("| " + name);
          scores.forEach(score -> System.out.print(" | " + score));
          System.out.println(" | " + scores.stream().reduce(Score.NONE, Score::plus) + " |");
        });
    System.out.println();
  }
}
