package org.tiepoint.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tiepoint.spark.Photos.assertSame;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;

class ShardedIndexTest extends LocalSpark {
  private final Photos train = Photos.of(Descriptors.Type.FLOAT, 7, 100, 1);
  private final Photos queries = Photos.of(Descriptors.Type.FLOAT, 3, 60, 2);

  @AfterEach
  void resetSettings() {
    spark.conf().unset("spark.tiepoint.batchRows");
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT, exact, 1, 2",
    "FLOAT, exact, 3, 2",
    "FLOAT, exact(metric=cosine), 2, 0.001",
    "BYTE, exact(metric=l1), 10, 2",
    "BITS, exact, 4, 4"
  })
  void exactSearchEqualsOneMachine(Descriptors.Type type, String spec, int shards, float radius) {
    Photos stored = Photos.of(type, 7, 100, 1);
    Photos asked = Photos.of(type, 3, 60, 2);
    Matcher one = stored.matcher(spec);
    Dataset<Row> rows = asked.dataset(spark, 2);
    try (ShardedIndex index = ShardedIndex.build(stored.dataset(spark, shards), spec)) {
      assertSame(index.knn(rows, 5), asked.knnIn(one, 5));
      assertSame(index.radius(rows, radius), asked.radiusIn(one, radius));
      assertSame(index.ratioMatch(rows, 0.8f), asked.ratioIn(one, 0.8f));
    }
  }

  @Test
  void batchesDoNotChangeTheResult() {
    spark.conf().set("spark.tiepoint.batchRows", 25);
    try (ShardedIndex index = ShardedIndex.build(train.dataset(spark, 2), "exact")) {
      assertSame(index.knn(queries.dataset(spark, 5), 3), queries.knnIn(train.matcher("exact"), 3));
    }
  }

  @Test
  void autoIsResolvedForAllShardsAndKeepsItsMetric() {
    Dataset<Row> images = train.dataset(spark, 3);
    try (ShardedIndex index = ShardedIndex.build(images, "auto(seconds=0.2,metric=l1)")) {
      assertThat(index.spec().name()).isNotEqualTo("auto");
      assertThat(index.spec().toString()).contains("metric=l1");
      assertThat(index.knn(images, 1).where("distance = 0").count())
          .isGreaterThan(train.knnIn(train.matcher("exact"), 1).size() * 8L / 10);
    }
  }

  @Test
  void aLoneCandidatePassesAndHugeKIsFine() {
    Photos lone = new Photos(List.of(Features.of(Descriptors.ofBytes(new byte[] {1, 2}, 2))));
    try (ShardedIndex index = ShardedIndex.build(lone.dataset(spark, 3), "exact")) {
      List<Row> itself = lone.knnIn(lone.matcher("exact"), 1);
      assertSame(index.ratioMatch(lone.dataset(spark, 1), 0.5f), itself);
      assertSame(index.knn(lone.dataset(spark, 1), Integer.MAX_VALUE), itself);
    }
  }

  @Test
  void noImagesOrNoQueriesGiveNoRows(@TempDir Path folder) {
    Dataset<Row> none = spark.createDataFrame(List.<Row>of(), ImageRows.SCHEMA);
    try (ShardedIndex index = ShardedIndex.build(none, "auto")) {
      index.save(folder.toString());
      assertThat(index.knn(queries.dataset(spark, 1), 2).count()).isZero();
    }
    try (ShardedIndex index = ShardedIndex.load(spark, folder.toString())) {
      assertThat(index.knn(queries.dataset(spark, 1), 2).count()).isZero();
      assertThat(index.knn(none, 2).count()).isZero();
    }
  }

  @Test
  void badImagesAreRefusedByName() {
    refused(
        ImageRows.of(77, zeros(Descriptors.Type.FLOAT, 8)),
        "image 77 has FLOAT descriptors of width 8");
    refused(ImageRows.of(77, zeros(Descriptors.Type.BITS, 16)), "image 77 has BITS");
    refused(ImageRows.of(0, zeros(Descriptors.Type.FLOAT, 16)), "image 0 is given twice");
    refused(RowFactory.create(77L, "FLOAT", 2, 16, new byte[5], null), "image 77: 5 bytes");
    refused(RowFactory.create(77L, "HALF", 1, 16, new byte[16], null), "image 77: the type");
    assertThatThrownBy(() -> ShardedIndex.build(spark.range(1).toDF(), "exact"))
        .hasMessageContaining("need a column image");
    assertThat(spark.sparkContext().getPersistentRDDs().size()).isZero();
  }

  @Test
  void badQuestionsAreRefused() {
    Dataset<Row> narrow = new Photos(List.of(zeros(Descriptors.Type.FLOAT, 8))).dataset(spark, 1);
    ShardedIndex index = ShardedIndex.build(train.dataset(spark, 2), "exact");
    assertThatThrownBy(() -> index.knn(narrow, 1))
        .hasMessageContainingAll("image " + Photos.id(0), "width 8", "the index");
    assertThatThrownBy(() -> index.knn(narrow, 0)).hasMessageContaining("k must");
    assertThatThrownBy(() -> index.radius(narrow, Float.NaN)).hasMessageContaining("radius must");
    assertThatThrownBy(() -> index.ratioMatch(narrow, 0)).hasMessageContaining("ratio must");
    index.close();
    assertThatThrownBy(() -> index.knn(narrow, 1)).hasMessageContaining("closed");
  }

  private void refused(Row extra, String message) {
    Dataset<Row> images =
        train.dataset(spark, 1).union(spark.createDataFrame(List.of(extra), ImageRows.SCHEMA));
    assertThatThrownBy(() -> ShardedIndex.build(images, "exact"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  private static Features zeros(Descriptors.Type type, int width) {
    return Features.of(
        type == Descriptors.Type.FLOAT
            ? Descriptors.ofFloats(new float[width], width)
            : Descriptors.ofBits(new byte[width], width));
  }
}
