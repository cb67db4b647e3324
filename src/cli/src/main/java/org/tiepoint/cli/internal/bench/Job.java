package org.tiepoint.cli.internal.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.opencv.core.DMatch;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.features2d.DescriptorMatcher;
import org.tiepoint.opencv.TiepointMatcher;

/** One way to match a pair. Nothing carries over from one run to the next. */
public interface Job {
  /** Does the timed work. What it returns gives the ratio-test matches, off the clock. */
  Supplier<List<DMatch>> run();

  static Job ratioMatch(TiepointMatcher matcher, Pair pair) {
    return () -> {
      MatOfDMatch good = new MatOfDMatch();
      matcher.ratioMatch(pair.query, pair.train, good, Pair.RATIO);
      return good::toList;
    };
  }

  static Job knnMatch(DescriptorMatcher matcher, Pair pair) {
    return () -> {
      List<MatOfDMatch> rows = new ArrayList<>();
      matcher.knnMatch(pair.query, pair.train, rows, 2);
      return () -> passing(rows);
    };
  }

  /** {@code knnMatch} and the loop that users write after it. */
  static Job ratioLoop(DescriptorMatcher matcher, Pair pair) {
    return () -> {
      List<DMatch> good = knnMatch(matcher, pair).run().get();
      return () -> good;
    };
  }

  /** A call for each query, against an index that is built off the clock. */
  static Job oneQueryACall(DescriptorMatcher matcher, Pair pair) {
    matcher.add(List.of(pair.train));
    matcher.train();
    List<Mat> queries = IntStream.range(0, pair.query.rows()).mapToObj(pair.query::row).toList();
    return () -> {
      List<MatOfDMatch> rows = new ArrayList<>();
      List<MatOfDMatch> one = new ArrayList<>();
      for (Mat query : queries) {
        matcher.knnMatch(query, one, 2);
        rows.addAll(one);
      }
      return () -> passing(rows);
    };
  }

  private static List<DMatch> passing(List<MatOfDMatch> rows) {
    List<DMatch> good = new ArrayList<>();
    for (int query = 0; query < rows.size(); query++) {
      DMatch[] two = rows.get(query).toArray();
      if (two.length == 1 || (two.length == 2 && two[0].distance < Pair.RATIO * two[1].distance)) {
        two[0].queryIdx = query;
        good.add(two[0]);
      }
    }
    return good;
  }
}
