package org.tiepoint.compat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.tiepoint.match.Match;

/** Recall and precision of the matches that pass the 0.8 ratio test. */
public final class Quality {
  private Quality() {}

  public static List<Match> ratioTest(List<List<Match>> rows) {
    return rows.stream()
        .filter(row -> row.get(0).distance() < 0.8f * row.get(1).distance())
        .map(row -> row.get(0))
        .toList();
  }

  /** Recall when {@code some} is the truth, and precision when {@code others} is. */
  public static double shareIn(List<Match> some, List<Match> others) {
    Set<List<Integer>> pairs = others.stream().map(Quality::pair).collect(Collectors.toSet());
    return (double) some.stream().map(Quality::pair).filter(pairs::contains).count() / some.size();
  }

  private static List<Integer> pair(Match match) {
    return List.of(match.query(), match.row());
  }

  public static String metricSetting(int norm) {
    return "metric="
        + (norm == SuiteBase.L2 ? "l2" : norm == SuiteBase.HAMMING ? "hamming" : "hamming2");
  }
}
