package org.tiepoint.bench.million;

import static org.tiepoint.bench.million.Table.number;

import java.io.IOException;
import java.util.List;
import org.tiepoint.data.Descriptors;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.Matcher;
import org.tiepoint.tune.Tuning;

/** What the tuner picks on 100,000 SIFT, laid out like the table in Muja and Lowe (2014). */
final class TuningTable {
  private record Weights(String build, String memory) {}

  private static final int ROWS = 100_000;

  /** The last stands for the paper's infinite memory weight. */
  private static final List<Weights> WEIGHTS =
      List.of(
          new Weights("0", "0"),
          new Weights("0", "1"),
          new Weights("0.01", "0"),
          new Weights("0.01", "1"),
          new Weights("1", "0"),
          new Weights("0.01", "1e9"));

  private TuningTable() {}

  /** The budget is in seconds for each row; 0 leaves it to the tuner. */
  static void print(WorkFolder workspace, double budget) throws IOException {
    Dataset data = workspace.sift(ROWS);
    Descriptors queries = data.queries();
    Matcher exact = Matcher.create("exact");
    exact.add(data.base());
    Answer scan = Answer.of(exact, queries, 3);
    Table table =
        new Table(
            "Tuning on "
                + data
                + "; the scan does "
                + number(scan.queriesPerSecond(), 0)
                + " queries/s",
            "Target",
            "Build weight",
            "Memory weight",
            "Choice",
            "Recall",
            "Distance error",
            "Speed-up",
            "Memory / data",
            "Build / scan",
            "Tuning s");
    for (String precision : List.of("0.6", "0.9")) {
      for (Weights weights : WEIGHTS) {
        IndexSpec spec =
            IndexSpec.parse("auto")
                .with("precision", precision)
                .with("build_weight", weights.build)
                .with("memory_weight", weights.memory);
        Matcher matcher = Matcher.create(budget > 0 ? spec.with("seconds", budget) : spec);
        matcher.add(data.base());
        Timed<Tuning> tuned = Timed.of(() -> matcher.tune(null, share -> {}));
        Answer answer = Answer.of(matcher, queries, 0.5);
        table.row(
            precision,
            weights.build,
            weights.memory,
            tuned.value().spec().toString(),
            number(data.recall(answer.nearest()), 3),
            number(data.distanceError(answer.nearest()), 3),
            number(scan.seconds() / answer.seconds(), 1),
            number((double) tuned.value().memoryBytes() / data.sizeInBytes(), 2),
            number(tuned.value().buildSeconds() / scan.seconds(), 2),
            number(tuned.seconds(), 1));
      }
    }
  }
}
