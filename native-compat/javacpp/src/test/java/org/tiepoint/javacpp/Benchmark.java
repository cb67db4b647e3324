package org.tiepoint.javacpp;

import static org.tiepoint.compat.Quality.ratioTest;
import static org.tiepoint.compat.Quality.shareIn;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.tiepoint.compat.Quality;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/** Measures this adapter on two images; {@code native-compat/javacpp/bench} runs it. */
final class Benchmark {
  private static final JavaCppAdapter ADAPTER = JavaCppAdapter.INSTANCE;
  private static final int ROWS = 8000;
  private static final int WARM_UP_ROUNDS = 15;
  private static final int ROUNDS = 31;

  private Benchmark() {}

  public static void main(String[] args) {
    if (args[0].equals("boundary")) {
      boundary(evenSift(args[1]), evenSift(args[2]));
    } else {
      System.out.println(
          "Descriptor rows matches | ratioMatch, knnMatch: recall precision | index");
      new TreeMap<>(ADAPTER.detectors())
          .forEach((detector, norm) -> quality(detector, norm, args[1], args[2]));
    }
  }

  private static Mat evenSift(String image) {
    Descriptors all =
        Mats.descriptors(ADAPTER.describe(image, "sift", Integer.MAX_VALUE, new KeyPointVector()));
    int rows = Math.min(ROWS, all.rows());
    float[] values = all.toFloats();
    float[] chosen = new float[rows * 128];
    for (int row = 0; row < rows; row++) {
      System.arraycopy(
          values, (int) ((long) row * all.rows() / rows) * 128, chosen, row * 128, 128);
    }
    return ADAPTER.binding().floatMatrix(rows, 128, chosen);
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

  private static void quality(String detector, int norm, String first, String second) {
    Mat query = ADAPTER.describe(first, detector, ROWS, new KeyPointVector());
    Mat train = ADAPTER.describe(second, detector, ROWS, new KeyPointVector());
    List<Match> truth = ADAPTER.ratio(TiepointBFMatcher.create(norm), query, train, 0.8f);
    TiepointMatcher planned =
        TiepointMatcher.withIndex("default(" + Quality.metricSetting(norm) + ")");
    System.out.printf("%-9s %d x %d %5d |", detector, query.rows(), train.rows(), truth.size());
    for (List<Match> found :
        List.of(
            ADAPTER.ratio(planned, query, train, 0.8f),
            ratioTest(ADAPTER.knn(planned, query, train, 2, List.of(), false)))) {
      System.out.printf(" %.3f %.3f |", shareIn(truth, found), shareIn(found, truth));
    }
    System.out.println(" " + planned.explain(query, train).lines().findFirst().orElseThrow());
  }
}
