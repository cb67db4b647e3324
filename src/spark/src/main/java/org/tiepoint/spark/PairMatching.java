package org.tiepoint.spark;

import static java.util.Objects.requireNonNull;

import java.util.function.BiFunction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.spark.internal.BlockPairs;
import org.tiepoint.spark.internal.Columns;
import org.tiepoint.spark.internal.ImageSet;
import org.tiepoint.spark.internal.Tasks;

/**
 * Matches pairs of {@link ImageRows} on a cluster, with the matches that {@link
 * org.tiepoint.match.Matcher#matchPairs} finds on one machine.
 *
 * <p>Each job runs now, writes a new Parquet folder and returns its content: the columns {@code
 * query_image}, {@code query_row}, {@code train_image}, {@code train_row} and {@code distance}.
 * Functions within the options must be serializable.
 */
public final class PairMatching {
  private PairMatching() {}

  /** Matches every pair once, with the lower id as the query. */
  public static Dataset<Row> exhaustive(
      Dataset<Row> images, String spec, MatchOptions options, String folder) {
    return run(
        images,
        spec,
        options,
        folder,
        (set, tuned) -> BlockPairs.exhaustive(images.sparkSession(), set, tuned, options));
  }

  /**
   * Matches each listed pair once.
   *
   * @param pairs has ids in the columns {@code query_image} and {@code train_image}
   */
  public static Dataset<Row> listed(
      Dataset<Row> images, Dataset<Row> pairs, String spec, MatchOptions options, String folder) {
    Dataset<Row> ids = Columns.select(pairs, Columns.PAIR, "the pairs");
    return run(
        images, spec, options, folder, (set, tuned) -> BlockPairs.listed(ids, set, tuned, options));
  }

  private static Dataset<Row> run(
      Dataset<Row> images,
      String spec,
      MatchOptions options,
      String folder,
      BiFunction<ImageSet, String, JavaRDD<Row>> schedule) {
    IndexSpec asked = IndexSpec.parse(spec);
    requireNonNull(options, "options");
    SparkSession spark = images.sparkSession();
    try (ImageSet set = ImageSet.of(images)) {
      String tuned = set.tuned(asked, set.rowsInLargestImage());
      return Tasks.run(
          () -> {
            spark
                .createDataFrame(schedule.apply(set, tuned), Columns.MATCH)
                .write()
                .parquet(folder);
            return spark.read().schema(Columns.MATCH).parquet(literal(folder));
          });
    }
  }

  /** Spark writes to a path as given, but reads it as a glob. */
  private static String literal(String path) {
    return path.replaceAll("[\\[\\]{}*?]", "\\\\$0");
  }
}
