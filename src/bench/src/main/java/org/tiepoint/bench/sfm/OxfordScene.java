package org.tiepoint.bench.sfm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.opencv.core.CvType;
import org.opencv.core.DMatch;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.features2d.Feature2D;

/** An Oxford scene: its first view, some others, and the true homographies to those. */
record OxfordScene(CalibratedView first, List<CalibratedView> others, List<Mat> truths) {
  static final int TOLERANCE_PIXELS = 3;

  enum Detector {
    SIFT(org.opencv.features2d.SIFT::create),
    ORB(() -> org.opencv.features2d.ORB.create(2000));

    @SuppressWarnings("ImmutableEnumChecker")
    private final Supplier<Feature2D> factory;

    Detector(Supplier<Feature2D> factory) {
      this.factory = factory;
    }
  }

  record Score(long correct, long kept) {
    static final Score NONE = new Score(0, 0);

    Score plus(Score other) {
      return new Score(correct + other.correct, kept + other.kept);
    }

    @Override
    public String toString() {
      return correct + " / " + kept;
    }
  }

  static OxfordScene read(Path folder, Detector detector, int... views) throws IOException {
    CalibratedView first = CalibratedView.of(folder.resolve("img1.png"), detector.factory);
    List<CalibratedView> others = new ArrayList<>();
    List<Mat> truths = new ArrayList<>();
    for (int view : views) {
      others.add(CalibratedView.of(folder.resolve("img" + view + ".png"), detector.factory));
      String text = Files.readString(folder.resolve("H1to" + view + "p")).strip();
      Mat truth = new Mat(3, 3, CvType.CV_64F);
      truth.put(
          0,
          0,
          Pattern.compile("\\s+").splitAsStream(text).mapToDouble(Double::parseDouble).toArray());
      truths.add(truth);
    }
    return new OxfordScene(first, others, truths);
  }

  /** Scores matches from the first view to one of the others. */
  Score score(int other, DMatch[] matches) {
    Point[] expected = first.movedBy(truths.get(other)).positions();
    Point[] found = others.get(other).positions();
    long correct =
        Arrays.stream(matches)
            .filter(m -> distance(expected[m.queryIdx], found[m.trainIdx]) <= TOLERANCE_PIXELS)
            .count();
    return new Score(correct, matches.length);
  }

  private static double distance(Point a, Point b) {
    return Math.hypot(a.x - b.x, a.y - b.y);
  }
}
