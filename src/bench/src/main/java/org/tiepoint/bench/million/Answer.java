package org.tiepoint.bench.million;

import java.util.function.Supplier;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Matcher;

/** The row that a search returned for each query, and how long the search took. */
record Answer(int[] nearest, double seconds) {
  static Answer timing(Supplier<int[]> search) {
    Timed<int[]> run = Timed.of(search);
    return new Answer(run.value(), run.seconds());
  }

  /** Searches as a user would: all queries in one call, here on one thread. */
  static Answer of(Matcher matcher, Descriptors queries, double seconds) {
    matcher.setThreads(1);
    return fastest(seconds, () -> timing(() -> Dataset.firstRows(matcher.knn(queries, 1, null))));
  }

  /** Repeats a search for about this long. The fastest run is the warmest and least disturbed. */
  static Answer fastest(double seconds, Supplier<Answer> search) {
    Answer best = search.get();
    for (double spent = best.seconds; spent + best.seconds < seconds; ) {
      Answer next = search.get();
      spent += next.seconds;
      best = next.seconds < best.seconds ? next : best;
    }
    return best;
  }

  double queriesPerSecond() {
    return nearest.length / seconds;
  }
}
