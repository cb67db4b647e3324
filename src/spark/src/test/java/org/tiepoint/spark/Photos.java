package org.tiepoint.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;

/** Made-up views of one scene, and what one machine finds in them, as rows. */
record Photos(List<Features> images) {
  static final int WIDTH = 16;

  /** Many rows repeat between images, so ties are common. The second image is empty. */
  static Photos of(Descriptors.Type type, int count, int rows, long seed) {
    Random random = new Random(seed);
    List<Features> images = new ArrayList<>();
    for (int image = 0; image < count; image++) {
      int size = image == 1 ? 0 : rows / 2 + random.nextInt(rows);
      byte[] bytes = new byte[size * WIDTH];
      float[] floats = new float[bytes.length];
      float[] xy = new float[2 * size];
      float[] angles = new float[size];
      for (int row = 0; row < size; row++) {
        Random landmark = new Random(7919L * random.nextInt(4 * rows));
        xy[2 * row] = landmark.nextInt(640);
        xy[2 * row + 1] = landmark.nextInt(480);
        angles[row] = random.nextInt(120);
        for (int i = row * WIDTH; i < (row + 1) * WIDTH; i++) {
          int value = landmark.nextInt(250) + (random.nextInt(12) == 0 ? 1 : 0);
          bytes[i] = (byte) value;
          // Every third image has fractions, so floats travel in both forms.
          floats[i] = value + (image % 3 == 2 ? 0.3f : 0);
        }
      }
      Descriptors descriptors =
          switch (type) {
            case FLOAT -> Descriptors.ofFloats(floats, WIDTH);
            case BYTE -> Descriptors.ofBytes(bytes, WIDTH);
            case BITS -> Descriptors.ofBits(bytes, WIDTH);
          };
      images.add(Features.of(descriptors, Keypoints.of(xy, angles, new int[size])));
    }
    return new Photos(images);
  }

  /** Ids have gaps, signs and more than 32 bits. */
  static long id(int image) {
    return (image - 2) * 3_000_000_000L;
  }

  /** In no order. */
  Dataset<Row> dataset(SparkSession spark, int partitions) {
    List<Row> rows = new ArrayList<>();
    for (int image = 0; image < images.size(); image++) {
      rows.add(ImageRows.of(id(image), images.get(image)));
    }
    Collections.shuffle(rows, new Random(partitions));
    return spark.createDataFrame(
        JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, partitions),
        ImageRows.SCHEMA);
  }

  Matcher matcher(String spec) {
    Matcher matcher = Matcher.create(spec);
    matcher.addAll(images);
    return matcher;
  }

  List<Row> knnIn(Matcher train, int k) {
    return rows(images.stream().map(f -> train.knn(f.descriptors(), k, null)).toList());
  }

  List<Row> radiusIn(Matcher train, float radius) {
    return rows(images.stream().map(f -> train.radius(f.descriptors(), radius, null)).toList());
  }

  List<Row> ratioIn(Matcher train, float ratio) {
    return IntStream.range(0, images.size())
        .boxed()
        .flatMap(
            image ->
                train.match(images.get(image), MatchOptions.ratio(ratio)).stream()
                    .map(
                        m ->
                            RowFactory.create(
                                id(image), m.query(), id(m.image()), m.row(), m.distance(), 0)))
        .toList();
  }

  private static List<Row> rows(List<Neighbors> byImage) {
    List<Row> rows = new ArrayList<>();
    for (int image = 0; image < byImage.size(); image++) {
      Neighbors found = byImage.get(image);
      for (int q = 0; q < found.queries(); q++) {
        for (int rank = 0; rank < found.count(q); rank++) {
          rows.add(
              RowFactory.create(
                  id(image),
                  q,
                  id(found.image(q, rank)),
                  found.row(q, rank),
                  found.distance(q, rank),
                  rank));
        }
      }
    }
    return rows;
  }

  List<Row> matches(String spec, Iterable<ImagePair> pairs, MatchOptions options) {
    List<Row> rows = new ArrayList<>();
    Matcher.create(spec)
        .matchPairs(
            images::get,
            pairs,
            options,
            (pair, matches) ->
                matches.forEach(
                    m ->
                        rows.add(
                            RowFactory.create(
                                id(pair.query()),
                                m.query(),
                                id(pair.train()),
                                m.row(),
                                m.distance()))));
    return rows;
  }

  static void assertSame(Dataset<Row> actual, List<Row> expected) {
    assertThat(expected).isNotEmpty();
    assertThat(lines(actual.collectAsList())).isEqualTo(lines(expected));
  }

  private static List<String> lines(List<Row> rows) {
    return rows.stream().map(Row::toString).sorted().toList();
  }
}
