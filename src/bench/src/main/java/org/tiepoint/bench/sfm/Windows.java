package org.tiepoint.bench.sfm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.Point;
import org.opencv.features2d.BFMatcher;
import org.opencv.features2d.ORB;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.Guide;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.opencv.TiepointMatcher;

/**
 * 2,000 ORB against 20,000 in windows round predicted positions, beside {@code BFMatcher} with the
 * same windows as a mask. One thread each, warm; making the mask is not timed, making the grid is.
 * Arguments: two images of one scene.
 */
public final class Windows {
  private static final long NANOS_PER_SIDE = 4_000_000_000L;

  private Windows() {}

  public static void main(String[] args) {
    if (args.length != 2) {
      throw new IllegalArgumentException("Usage: sfm.Windows IMAGE IMAGE");
    }
    CalibratedView detected = CalibratedView.of(Path.of(args[0]), () -> ORB.create(2000));
    CalibratedView train = CalibratedView.of(Path.of(args[1]), () -> ORB.create(20_000));
    Core.setNumThreads(1);
    TiepointMatcher matcher = TiepointMatcher.withIndex("exact");
    matcher.setThreads(1);
    CalibratedView query =
        detected.movedBy(
            detected.homographyTo(train, detected.match(matcher, train, MatchOptions.ratio(0.8f))));

    System.out.printf(
        Locale.ROOT,
        "%,d against %,d ORB, Java %d, %s%n%n",
        query.positions().length,
        train.positions().length,
        Runtime.version().feature(),
        KernelSet.describe());
    System.out.println(
        "| Window | Candidates a query | Equal matches | BFMatcher | Tiepoint | Times as fast |");
    System.out.println("|---|---|---|---|---|---|");
    compare(matcher, query, train, 15);
    compare(matcher, query, train, 30);
  }

  private static void compare(
      TiepointMatcher matcher, CalibratedView query, CalibratedView train, int radius) {
    Mat mask = mask(query, train, radius);
    BFMatcher peer = BFMatcher.create(Core.NORM_HAMMING);
    MatchOptions options = MatchOptions.nearest().guidedBy(Guide.window(radius));
    MatOfDMatch theirs = new MatOfDMatch();
    MatOfDMatch ours = new MatOfDMatch();
    Runnable masked = () -> peer.match(query.descriptors(), train.descriptors(), theirs, mask);
    Runnable guided =
        () ->
            matcher.match(
                query.descriptors(),
                query.keypoints(),
                train.descriptors(),
                train.keypoints(),
                ours,
                options);
    double theirTime = milliseconds(masked);
    double ourTime = milliseconds(guided);
    if (ours.rows() != theirs.rows() || Core.norm(ours, theirs) != 0) {
      throw new IllegalStateException("the matches differ from BFMatcher's");
    }
    System.out.printf(
        Locale.ROOT,
        "| +-%d px | %.0f | %,d | %.1f ms | %.2f ms | %.1f |%n",
        radius,
        (double) Core.countNonZero(mask) / mask.rows(),
        ours.rows(),
        theirTime,
        ourTime,
        theirTime / ourTime);
  }

  private static Mat mask(CalibratedView query, CalibratedView train, int radius) {
    Mat mask = new Mat(query.positions().length, train.positions().length, CvType.CV_8U);
    byte[] row = new byte[mask.cols()];
    for (int q = 0; q < mask.rows(); q++) {
      Point centre = query.positions()[q];
      for (int t = 0; t < row.length; t++) {
        Point point = train.positions()[t];
        boolean inside =
            Math.abs(point.x - centre.x) <= radius && Math.abs(point.y - centre.y) <= radius;
        row[t] = (byte) (inside ? 1 : 0);
      }
      mask.put(q, 0, row);
    }
    return mask;
  }

  /** The median of the later half of the calls; the earlier half warms up. */
  private static double milliseconds(Runnable call) {
    List<Long> times = new ArrayList<>();
    long end = System.nanoTime() + NANOS_PER_SIDE;
    for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
      call.run();
      times.add(System.nanoTime() - start);
    }
    List<Long> warm = times.stream().skip(times.size() / 2).sorted().toList();
    return warm.get(warm.size() / 2) / 1e6;
  }
}
