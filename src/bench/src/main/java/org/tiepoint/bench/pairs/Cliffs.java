package org.tiepoint.bench.pairs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.BFMatcher;
import org.opencv.features2d.DescriptorMatcher;
import org.opencv.features2d.Feature2D;
import org.opencv.features2d.ORB;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.bench.Matchers;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.bench.Race;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.Mats;
import org.tiepoint.opencv.TiepointMatcher;

/** Data on which an index can lose to a scan, and a scan to OpenCV's. One thread, k = 2. */
public final class Cliffs {
  private static final int TURNS = 5;
  private static final long WARM_UP_NANOS = 1_000_000_000;
  private static final Mat NO_MASK = Pair.matrix(Descriptors.ofBits(new byte[0], 1));

  private Cliffs() {}

  public static void main(String[] args) {
    Core.setNumThreads(1);
    Pair sift = Scenes.sceaux(Detector.SIFT).subsample(2000);
    Mat query = Mats.rootSift(sift.query);
    Mat train = Mats.rootSift(sift.train);
    System.out.println(
        "| Input | Default, ms | Exact, ms | BFMatcher, ms | Default / exact | Exact / BFMatcher"
            + " |");
    pair("RootSIFT 2,000²", query, train, "l2", NO_MASK);
    pair(
        "Two far-apart clusters",
        everyRow(query, 2, Cliffs::shift),
        everyRow(train, 2, Cliffs::shift),
        "l2",
        NO_MASK);
    pair("Two rows in three are zero", padded(query), padded(train), "l2", NO_MASK);
    pair("Uniformly random floats", random(query), random(train), "l2", NO_MASK);
    pair("`NORM_L1`", query, train, "l1", NO_MASK);
    for (int percent : new int[] {1, 10, 30}) {
      pair("A mask that allows " + percent + "%", query, train, "l2", mask(query, train, percent));
    }
    for (Feature2D detector : List.of(SIFT.create(), ORB.create(2000))) {
      String kind = detector instanceof ORB ? "ORB" : "SIFT";
      Mat other = detect(detector, frame(30));
      trained(kind + ", 12 distinct frames", frames(detector, 12, 1), other);
      trained(kind + ", 4 frames, 3 shots of each", frames(detector, 4, 3), other);
      trained(
          kind + ", a still camera, 12 shots",
          frames(detector, 1, 12),
          detect(detector, noisy(frame(0))));
      trained(kind + ", 4 pages of text", pages(detector, 0, 4), pages(detector, 9, 1).get(0));
    }
    oneKeyframe();
    largeScan();
  }

  private static void pair(String name, Mat query, Mat train, String metric, Mat mask) {
    race(
        name,
        metric,
        metric.equals("l1") ? Core.NORM_L1 : Core.NORM_L2,
        matcher -> {},
        matcher -> matcher.knnMatch(query, train, new ArrayList<>(), 2, mask));
  }

  private static void trained(String name, List<Mat> images, Mat queries) {
    boolean bits = queries.type() == CvType.CV_8U;
    Mat query = Pair.subsample(queries, 300);
    race(
        name,
        bits ? "hamming" : "l2",
        bits ? Core.NORM_HAMMING : Core.NORM_L2,
        matcher -> matcher.add(images),
        matcher -> matcher.knnMatch(query, new ArrayList<>(), 2));
  }

  private static void race(
      String name,
      String metric,
      int norm,
      Consumer<DescriptorMatcher> prepare,
      Consumer<DescriptorMatcher> search) {
    TiepointMatcher planned = Matchers.tiepoint("default(metric=" + metric + ")");
    List<DescriptorMatcher> matchers =
        List.of(planned, Matchers.tiepoint("exact(metric=" + metric + ")"), BFMatcher.create(norm));
    matchers.forEach(prepare);
    double[] ms =
        millis(matchers.stream().<Runnable>map(matcher -> () -> search.accept(matcher)).toList());
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.1f | %.1f | %.2f | %.2f |%n",
        name,
        ms[0],
        ms[1],
        ms[2],
        ms[0] / ms[1],
        ms[1] / ms[2]);
  }

  /** The median time of each job, taken in turns. */
  private static double[] millis(List<Runnable> jobs) {
    for (long end = System.nanoTime() + WARM_UP_NANOS; System.nanoTime() < end; ) {
      jobs.subList(0, 2).forEach(Runnable::run);
    }
    List<List<Long>> times = jobs.stream().<List<Long>>map(job -> new ArrayList<>()).toList();
    for (int turn = 0; turn < TURNS * jobs.size(); turn++) {
      long start = System.nanoTime();
      jobs.get(turn % jobs.size()).run();
      times.get(turn % jobs.size()).add(System.nanoTime() - start);
    }
    return times.stream().mapToDouble(nanos -> (double) Race.median(nanos) / 1e6).toArray();
  }

  private static void oneKeyframe() {
    Descriptors rows = Mats.descriptors(Scenes.pooled(Detector.ORB, 100_000));
    Descriptors query = Mats.descriptors(Scenes.sceaux(Detector.ORB).subsample(500).query);
    Matcher map = Matcher.create();
    map.setThreads(1);
    for (int image = 0; image < 1000; image++) {
      map.add(rows.select(new SplittableRandom(image).ints(100, 0, rows.rows()).toArray()));
    }
    MatchOptions all = MatchOptions.ratio(Pair.RATIO);
    MatchOptions one = all.filteredBy((q, image, row) -> image == 7);
    double[] ms = millis(List.of(() -> map.match(query, one), () -> map.match(query, all)));
    System.out.printf(
        Locale.ROOT,
        "One keyframe of 1,000: %.1f ms, %.2f times the search with no filter%n",
        ms[0],
        ms[0] / ms[1]);
  }

  private static void largeScan() {
    Descriptors query = Mats.descriptors(Scenes.sceaux(Detector.SIFT).subsample(11).query);
    Descriptors rows = Mats.descriptors(Scenes.sceaux(Detector.SIFT).train);
    List<Runnable> scans = new ArrayList<>();
    for (int count : new int[] {270_000, 260_000}) {
      Matcher exact = Matcher.create("exact");
      exact.setThreads(1);
      exact.add(rows.select(new SplittableRandom(0).ints(count, 0, rows.rows()).toArray()));
      scans.add(() -> exact.knn(query, 2));
      for (int call = 0; call < 3; call++) {
        exact.knn(query, 2);
      }
    }
    double[] ms = millis(scans);
    System.out.printf(
        Locale.ROOT,
        "Exact search of 270,000 rows: %.1f ms, %.2f times that of 260,000%n",
        ms[0],
        ms[0] / ms[1]);
  }

  private static Mat everyRow(Mat rows, int step, Consumer<Mat> change) {
    Mat changed = rows.clone();
    for (int row = 0; row < rows.rows(); row += step) {
      change.accept(changed.row(row));
    }
    return changed;
  }

  private static void shift(Mat row) {
    Core.add(row, new Scalar(100), row);
  }

  private static Mat padded(Mat rows) {
    Mat zeros = Mat.zeros(rows.size(), rows.type());
    for (int row = 0; row < rows.rows(); row += 3) {
      rows.row(row).copyTo(zeros.row(row));
    }
    return zeros;
  }

  private static Mat random(Mat like) {
    return everyRow(like, 1, row -> Core.randu(row, 0, 1));
  }

  private static Mat mask(Mat query, Mat train, int percent) {
    Mat mask = new Mat(query.rows(), train.rows(), CvType.CV_8U);
    Core.randu(mask, 0, 100);
    Core.compare(mask, new Scalar(percent), mask, Core.CMP_LT);
    return mask;
  }

  private static Mat frame(int number) {
    return Imgcodecs.imread(
        Scenes.images("kitti/image_l").get(number).toString(), Imgcodecs.IMREAD_GRAYSCALE);
  }

  private static Mat noisy(Mat image) {
    Mat noise = new Mat(image.size(), CvType.CV_32F);
    Core.randn(noise, 0, 2);
    Mat sum = new Mat();
    Core.add(image, noise, sum, new Mat(), CvType.CV_8U);
    return sum;
  }

  private static List<Mat> frames(Feature2D detector, int scenes, int shots) {
    List<Mat> images = new ArrayList<>();
    for (int i = 0; i < scenes * shots; i++) {
      images.add(detect(detector, noisy(frame(4 * (i / shots)))));
    }
    return images;
  }

  private static List<Mat> pages(Feature2D detector, int first, int count) {
    List<Mat> images = new ArrayList<>();
    for (int number = first; number < first + count; number++) {
      SplittableRandom random = new SplittableRandom(number);
      Mat page = new Mat(700, 640, CvType.CV_8U, new Scalar(255));
      for (int y = 30; y < page.rows(); y += 30) {
        String line = new String(random.ints(45, 'a', 'z' + 1).toArray(), 0, 45);
        Imgproc.putText(
            page, line, new Point(10, y), Imgproc.FONT_HERSHEY_SIMPLEX, 0.8, new Scalar(0), 2);
      }
      images.add(detect(detector, page));
    }
    return images;
  }

  private static Mat detect(Feature2D detector, Mat image) {
    Mat rows = new Mat();
    detector.detectAndCompute(image, new Mat(), new MatOfKeyPoint(), rows);
    return rows;
  }
}
