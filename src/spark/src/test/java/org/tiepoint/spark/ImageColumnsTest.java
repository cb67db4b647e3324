package org.tiepoint.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.tiepoint.spark.Photos.assertSame;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.MatchOptions;

/** Images as other writers than {@link ImageRows} make them. */
class ImageColumnsTest extends LocalSpark {
  private static final MatchOptions WITH_KEYPOINTS = MatchOptions.ratio(0.9f).fginn(10);

  private final Photos photos = Photos.of(Descriptors.Type.FLOAT, 4, 40, 1);
  private final Dataset<Row> images = photos.dataset(spark, 1);

  @Test
  void pythonWritesLongsSortsColumnsAndMayLeaveOutKeypoints() {
    Dataset<Row> python =
        images.selectExpr(
            "descriptors", "image", "bigint(rows) AS rows", "type", "bigint(width) AS width");
    // pandas saves a column of None as integers.
    Dataset<Row> pandas = python.withColumn("keypoints", expr("int(null)"));
    try (ShardedIndex index = ShardedIndex.build(python, "exact")) {
      assertSame(index.knn(pandas, 2), photos.knnIn(photos.matcher("exact"), 2));
    }
  }

  @Test
  void keypointsAreFoundInAnyCaseAndMissedByName(@TempDir Path folder) {
    Dataset<Row> renamed = images.withColumn("KeyPoints", col("keypoints"));
    assertThat(renamed.columns()).doesNotContain("keypoints");
    assertSame(
        PairMatching.exhaustive(renamed, "exact", WITH_KEYPOINTS, folder + "/with"),
        photos.matches("exact", ImagePairs.exhaustive(4), WITH_KEYPOINTS));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                PairMatching.exhaustive(
                    images.drop("keypoints"), "exact", WITH_KEYPOINTS, folder + "/without"))
        .withMessageContaining("keypoints");
  }

  /** The first two would pass if they were cut to 32 bits. */
  @ParameterizedTest
  @CsvSource({
    "rows, rows + 4294967296, rows are beyond the limit",
    "width, width + 4294967296, but is 4294967312",
    "rows, rows + 0.5, need a column rows of type int",
    "keypoints, array(1.5), keypoints must be binary"
  })
  void aColumnThatDoesNotFitIsRefused(String column, String value, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ShardedIndex.build(images.withColumn(column, expr(value)), "exact"))
        .withMessageContaining(message);
  }

  @Test
  void oneRowIsReadAsLeniently() {
    Features two = ImageRows.features(RowFactory.create(7, "BYTE", 2L, 1L, new byte[] {3, 4}));
    assertThat(two.descriptors().toFloats()).containsExactly(3, 4);
    assertThat(two.keypoints()).isEmpty();
    Features blank = ImageRows.features(RowFactory.create(7L, "FLOAT", 0L, 0L, new byte[0]));
    assertThat(blank.descriptors().rows()).isZero();
  }
}
