package org.tiepoint.bench.javacpp;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.javacpp.Mats;
import org.tiepoint.javacpp.TiepointMatcher;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/** The time that the adapter adds to core's, on 8,000 SIFT of each of two images. */
public final class Boundary {
  private static final int ROWS = 8000;
  private static final int WARM_UP_ROUNDS = 15;
  private static final int ROUNDS = 31;

  private Boundary() {}

  public static void main(String[] args) {
    if (args.length != 2) {
      System.err.println("Arguments: IMAGE IMAGE");
      System.exit(2);
    }
    boundary(evenSift(args[0]), evenSift(args[1]));
  }

  private static Mat evenSift(String image) {
    Mat all = new Extractor("sift", Metric.L2).describe(image, Integer.MAX_VALUE);
    Mat chosen = new Mat(Math.min(ROWS, all.rows()), all.cols(), CV_32F);
    for (int row = 0; row < chosen.rows(); row++) {
      all.row((int) ((long) row * all.rows() / chosen.rows())).copyTo(chosen.row(row));
    }
    return chosen;
  }

  /** Core is handed descriptors that are already converted, so all copying counts as boundary. */
  private static void boundary(Mat query, Mat train) {
    Descriptors queries = Mats.descriptors(query);
    Descriptors rows = Mats.descriptors(train);
    DMatchVectorVector pairs = new DMatchVectorVector();
    DMatchVector good = new DMatchVector();
    System.out.printf("SIFT %d x %d, one thread, medians%n", query.rows(), train.rows());
    for (String spec : List.of("default", "exact")) {
      TiepointMatcher matcher = TiepointMatcher.withIndex(spec);
      matcher.setThreads(1);
      Matcher core = matcher.core();
      compare(
          spec + " knnMatch",
          () -> core.knn(queries, rows, 2, null),
          () -> matcher.knnMatch(query, train, pairs, 2));
      compare(
          spec + " ratioMatch",
          () -> core.match(Features.of(queries), Features.of(rows), MatchOptions.ratio(0.8f)),
          () -> matcher.ratioMatch(query, train, good, 0.8f));
    }
  }

  /** The two alternate, so that a change in the machine's speed hits both. */
  private static void compare(String name, Runnable core, Runnable adapter) {
    double[] inCore = new double[ROUNDS];
    double[] added = new double[ROUNDS];
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      int at = Math.max(0, round);
      inCore[at] = milliseconds(core);
      added[at] = milliseconds(adapter) - inCore[at];
    }
    System.out.printf(
        "%-20s core %7.2f ms, boundary %+5.2f ms (%+.1f%%)%n",
        name, median(inCore), median(added), 100 * median(added) / median(inCore));
  }

  /** Processor time of this thread, which other programs disturb less than they do the clock. */
  private static double milliseconds(Runnable work) {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    work.run();
    return (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e6;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
