package org.tiepoint.bench.find;

import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Rect2d;
import org.opencv.core.Scalar;
import org.tiepoint.cli.internal.images.Natives;

/**
 * The warm time of a prepared object on a screen of 1920 x 1080, where it is shown and where not.
 */
public final class ScreenTimes {
  private static final int WIDTH = 1920;
  private static final int HEIGHT = 1080;

  /** One cut in so many is timed, which takes in each kind. */
  private static final int STRIDE = 5;

  private ScreenTimes() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      System.err.println("Usage: src/bench/run find.ScreenTimes FOLDER tuning|held-out");
      System.exit(2);
    }
    Natives.load();
    List<Cut> cuts = Cut.all(Path.of(args[0]), args[1]);
    List<Mat> windows = cuts.stream().map(Cut::screenshot).distinct().toList();
    System.out.printf(
        "| Object | Finder, mean | Finder, slowest | Loop, mean | Loop, slowest"
            + " |%n|---|--:|--:|--:|--:|%n");
    // The first round warms up.
    for (String round : List.of("", "Shown", "Absent")) {
      DoubleSummaryStatistics ours = new DoubleSummaryStatistics();
      DoubleSummaryStatistics theirs = new DoubleSummaryStatistics();
      for (int i = 0; i < cuts.size(); i += round.isEmpty() ? 4 * STRIDE : STRIDE) {
        Cut cut = cuts.get(i);
        int first =
            windows.indexOf(cut.screenshot()) + (round.equals("Absent") ? windows.size() / 3 : 0);
        Mat screen = desktop(windows, first);
        ours.accept(millis(Seeker.FINDER.prepare(cut.pixels()), screen));
        theirs.accept(millis(Seeker.LOOP.prepare(cut.pixels()), screen));
        screen.release();
      }
      if (!round.isEmpty()) {
        System.out.printf(
            "| %s | %,.0f | %,.0f | %,.0f | %,.0f |%n",
            round, ours.getAverage(), ours.getMax(), theirs.getAverage(), theirs.getMax());
      }
    }
  }

  /** Four windows, from this one on, each in a corner. The first lies on top. */
  private static Mat desktop(List<Mat> windows, int first) {
    Mat screen = new Mat(HEIGHT, WIDTH, CvType.CV_8UC3, new Scalar(110, 80, 50));
    for (int corner = 3; corner >= 0; corner--) {
      Mat window = windows.get((first + corner) % windows.size());
      int x = corner % 2 * (WIDTH - window.cols());
      int y = corner / 2 * (HEIGHT - window.rows());
      window.copyTo(screen.submat(new Rect(x, y, window.cols(), window.rows())));
    }
    return screen;
  }

  private static double millis(Function<Mat, List<Rect2d>> prepared, Mat screen) {
    long start = System.nanoTime();
    List<Rect2d> unused = prepared.apply(screen);
    return (System.nanoTime() - start) / 1e6;
  }
}
