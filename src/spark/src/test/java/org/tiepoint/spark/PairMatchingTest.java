package org.tiepoint.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tiepoint.spark.Photos.assertSame;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Guide;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.PairFilter;

class PairMatchingTest extends LocalSpark {
  private static final MatchOptions MUTUAL = MatchOptions.ratio(0.8f).mutual();

  private final Photos photos = Photos.of(Descriptors.Type.FLOAT, 9, 150, 1);
  private final Dataset<Row> images = photos.dataset(spark, 12);
  @TempDir private Path parent;
  private int outputs;

  @AfterEach
  void resetSettings() {
    spark.conf().unset("spark.tiepoint.blockBytes");
  }

  @ParameterizedTest
  @CsvSource({"exact, 32m", "kd-forest(checks=4), 16k", "default, 1"})
  void exhaustivePairsEqualOneMachine(String spec, String blockBytes) {
    spark.conf().set("spark.tiepoint.blockBytes", blockBytes);
    assertSame(
        PairMatching.exhaustive(images, spec, MUTUAL, output()),
        photos.matches(spec, ImagePairs.exhaustive(9), MUTUAL));
  }

  @Test
  void listedPairsKeepTheirDirectionAndUseKeypoints() {
    spark.conf().set("spark.tiepoint.blockBytes", "16k");
    MatchOptions options =
        MatchOptions.ratio(0.9f).fginn(10).guidedBy(Guide.window(90)).rotationHistogram().best(20);
    List<ImagePair> pairs = new ArrayList<>(List.of(new ImagePair(8, 0), new ImagePair(3, 2)));
    ImagePairs.sequential(9, 2).forEach(pairs::add);
    Dataset<Row> twice = list(pairs).union(list(pairs));
    assertSame(
        PairMatching.listed(images, twice, "exact", options, output()),
        photos.matches("exact", pairs, options));
  }

  @Test
  void theLocalAffineFilterSeesTheDiameters() {
    Random random = new Random(1);
    float[] xy = new float[300];
    for (int i = 0; i < xy.length; i++) {
      xy[i] = 500 * random.nextFloat();
    }
    float[] diameters = new float[150];
    Arrays.fill(diameters, 4);
    Descriptors rows = Descriptors.ofFloats(xy, 2);
    Features first = Features.of(rows, Keypoints.of(xy).withDiameters(diameters));
    diameters[0] = 20;
    Photos two =
        new Photos(List.of(first, Features.of(rows, Keypoints.of(xy).withDiameters(diameters))));
    MatchOptions options = MatchOptions.nearest().locallyAffine();
    assertThat(PairMatching.exhaustive(two.dataset(spark, 1), "exact", options, output()).count())
        .isEqualTo(149);
  }

  @Test
  void autoIsTunedOnce() {
    assertSame(
        PairMatching.exhaustive(images, "auto(precision=1)", MUTUAL, output()),
        photos.matches("exact", ImagePairs.exhaustive(9), MUTUAL));
  }

  @Test
  void aTaskUsesOnlyItsOwnThread() {
    Photos large = Photos.of(Descriptors.Type.BYTE, 3, 2000, 1);
    PairFilter onTaskThread =
        (PairFilter & Serializable) (query, image, row) -> TaskContext.get() != null;
    assertSame(
        PairMatching.exhaustive(
            large.dataset(spark, 1), "exact", MUTUAL.filteredBy(onTaskThread), output()),
        large.matches("exact", ImagePairs.exhaustive(3), MUTUAL));
  }

  @Test
  void nothingToMatchGivesNoRows() {
    assertThat(PairMatching.exhaustive(images.limit(0), "exact", MUTUAL, output()).count())
        .isZero();
    assertThat(PairMatching.listed(images, list(List.of()), "exact", MUTUAL, output()).count())
        .isZero();
  }

  @Test
  void anUnknownImageIsRefusedBeforeAnythingIsWritten() {
    Dataset<Row> pairs = list(List.of(new ImagePair(0, 12)));
    assertThatThrownBy(() -> PairMatching.listed(images, pairs, "exact", MUTUAL, output()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("image " + Photos.id(12));
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void mixedTypesAreRefusedBeforeAnythingIsWritten() {
    Row bits = ImageRows.of(77, Photos.of(Descriptors.Type.BITS, 1, 10, 1).images().get(0));
    Dataset<Row> mixed = images.union(spark.createDataFrame(List.of(bits), ImageRows.SCHEMA));
    assertThatThrownBy(() -> PairMatching.exhaustive(mixed, "exact", MUTUAL, output()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("image 77 has BITS");
    assertThat(parent).isEmptyDirectory();
  }

  private static Dataset<Row> list(List<ImagePair> pairs) {
    return spark.createDataFrame(
        pairs.stream()
            .map(p -> RowFactory.create(Photos.id(p.query()), Photos.id(p.train())))
            .toList(),
        StructType.fromDDL("query_image long, train_image long"));
  }

  private String output() {
    return parent.resolve("matches [" + outputs++ + "]").toString();
  }
}
