package org.tiepoint.bench.sfm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.opencv.core.DMatch;
import org.tiepoint.bench.sfm.OxfordScene.Detector;
import org.tiepoint.bench.sfm.OxfordScene.Score;
import org.tiepoint.match.Guide;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.opencv.Mats;
import org.tiepoint.opencv.TiepointMatcher;

/**
 * The ratio test on graf 1 and 3, alone and then guided by the homography that its own matches
 * give. The true homography only scores. Argument: the folder of the Oxford scenes.
 */
public final class Guided {
  private Guided() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 1) {
      throw new IllegalArgumentException("Usage: sfm.Guided OXFORD_FOLDER");
    }
    System.out.println("| Correct / kept | Radius | Ratio 0.8 | Guided | Times as many correct |");
    System.out.println("|---|---|---|---|---|");
    for (Detector detector : Detector.values()) {
      OxfordScene scene = OxfordScene.read(Path.of(args[0], "graf"), detector, 3);
      CalibratedView train = scene.others().get(0);
      TiepointMatcher matcher = TiepointMatcher.withIndex("exact");
      MatchOptions ratio = MatchOptions.ratio(0.8f);
      DMatch[] unguided = scene.first().match(matcher, train, ratio);
      double[] estimate = Mats.values(scene.first().homographyTo(train, unguided));
      Score before = scene.score(0, unguided);
      for (int radius : new int[] {5, 10, 30}) {
        MatchOptions guided = ratio.guidedBy(Guide.homography(estimate, radius));
        Score after = scene.score(0, scene.first().match(matcher, train, guided));
        System.out.printf(
            Locale.ROOT,
            "| %s | %d | %s | %s | %.2f |%n",
            detector,
            radius,
            before,
            after,
            (double) after.correct() / before.correct());
      }
    }
  }
}
