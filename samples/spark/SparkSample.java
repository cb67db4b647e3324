package org.tiepoint.samples;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.desc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import nu.pattern.OpenCV;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.spark.ImageRows;
import org.tiepoint.spark.PairMatching;
import org.tiepoint.spark.ShardedIndex;

/**
 * Matches all pairs of a folder of photographs, then looks one of them up in a saved sharded index
 * of the others. Arguments, both optional: the folder, and a new folder for the output.
 */
public final class SparkSample {
  private SparkSample() {}

  public static void main(String[] args) throws IOException {
    Path photos = Path.of(args.length > 0 ? args[0] : "test-images");
    Path output = args.length > 1 ? Path.of(args[1]) : Files.createTempDirectory("tiepoint-spark");
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .getOrCreate();
    try {
      run(spark, photosIn(photos), output);
    } finally {
      spark.stop();
    }
  }

  private static void run(SparkSession spark, List<String> files, Path output) {
    // An image's id is its place in the list. Features are detected once and kept as Parquet.
    String features = output.resolve("features").toString();
    MapFunction<Long, Row> detect = id -> ImageRows.of(id, sift(files.get(id.intValue()), 1000));
    spark.range(files.size()).map(detect, Encoders.row(ImageRows.SCHEMA)).write().parquet(features);
    Dataset<Row> images = spark.read().parquet(features);

    MatchOptions options = MatchOptions.ratio(0.7f).twoWayRatio();
    Dataset<Row> matches =
        PairMatching.exhaustive(images, "default", options, output.resolve("matches").toString());
    List<Row> best =
        matches.groupBy("query_image", "train_image").count().sort(desc("count")).takeAsList(2);
    for (Row pair : best) {
      System.out.printf(
          "%s and %s: %d matches%n", name(files, pair, 0), name(files, pair, 1), pair.getLong(2));
    }

    if (!best.isEmpty()) {
      long wanted = best.get(0).getLong(0);
      String shards = output.resolve("shards").toString();
      Dataset<Row> others = images.where(col("image").notEqual(wanted)).repartition(2);
      try (ShardedIndex index = ShardedIndex.build(others, "default")) {
        index.save(shards);
      }
      try (ShardedIndex index = ShardedIndex.load(spark, shards)) {
        Dataset<Row> found = index.ratioMatch(images.where(col("image").equalTo(wanted)), 0.7f);
        for (Row top : found.groupBy("train_image").count().sort(desc("count")).takeAsList(1)) {
          System.out.printf(
              "Searching for %s finds %s%n", name(files, best.get(0), 0), name(files, top, 0));
        }
      }
    }
    System.out.println("The output is in " + output);
  }

  /** The JPEG and PNG files of a folder, by name. */
  public static List<String> photosIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(Path::toString)
          .filter(f -> f.matches("(?i).*\\.(jpe?g|png)"))
          .sorted()
          .toList();
    }
  }

  private static Path name(List<String> files, Row row, int column) {
    return Path.of(files.get((int) row.getLong(column))).getFileName();
  }

  /** The strongest SIFT descriptors of a photograph, or all of them if {@code most} is 0. */
  public static Features sift(String file, int most) {
    OpenCV.loadLocally();
    Mat image = Imgcodecs.imread(file, Imgcodecs.IMREAD_GRAYSCALE);
    if (image.empty()) {
      throw new IllegalArgumentException("cannot read the image " + file);
    }
    Mat descriptors = new Mat();
    SIFT.create(most).detectAndCompute(image, new Mat(), new MatOfKeyPoint(), descriptors);
    float[] values = new float[descriptors.rows() * 128];
    if (values.length > 0) {
      descriptors.get(0, 0, values);
    }
    image.release();
    descriptors.release();
    return Features.of(Descriptors.ofFloats(values, 128));
  }
}
