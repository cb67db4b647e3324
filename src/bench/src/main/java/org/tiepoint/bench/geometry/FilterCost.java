package org.tiepoint.bench.geometry;

import java.util.Arrays;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/** What the local affine filter adds to a search for two neighbours, warm and on one thread. */
final class FilterCost {
  private static final int TURNS = 200;

  private FilterCost() {}

  /** The two take turns, and the first half of those warms them up. */
  static double overSearch(Features first, Features second) {
    Matcher matcher = Matcher.create();
    matcher.setThreads(1);
    double[] shares = new double[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
      long start = System.nanoTime();
      matcher.knn(first.descriptors(), second.descriptors(), 2);
      long searched = System.nanoTime();
      matcher.match(first, second, MatchOptions.nearest().locallyAffine());
      shares[turn] = (System.nanoTime() - searched) / (double) (searched - start) - 1;
    }
    Arrays.sort(shares, TURNS / 2, TURNS);
    return shares[TURNS * 3 / 4];
  }
}
