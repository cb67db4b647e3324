package org.tiepoint.spark.internal;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.Matcher;

/** A job's images, computed once and checked as a whole. The driver holds only their headers. */
public final class ImageSet implements AutoCloseable {
  private static final int MAX_IMAGES = 5_000_000;

  /** An image without its content. */
  static final class Header implements Serializable {
    private static final long serialVersionUID = 1;

    final long id;
    final long bytes;
    private final int rows;
    private final Descriptors.Type type;
    private final int width;
    private final int partition = TaskContext.getPartitionId();

    private Header(PackedImage image) {
      id = image.id;
      bytes = image.bytes();
      rows = image.rows;
      type = image.type;
      width = image.width;
    }

    private Shape shape() {
      return new Shape(type, width);
    }
  }

  private final JavaRDD<PackedImage> images;
  private final List<Header> headers;

  /** An image without rows has no shape to speak of: detectors give such images any type. */
  private final List<Header> filled;

  private ImageSet(JavaRDD<PackedImage> images) {
    this.images = images;
    headers = new ArrayList<>(headersWithinLimit(images));
    headers.sort(Comparator.comparingLong(header -> header.id));
    for (int i = 1; i < headers.size(); i++) {
      if (headers.get(i).id == headers.get(i - 1).id) {
        throw new IllegalArgumentException("image " + headers.get(i).id + " is given twice");
      }
    }
    filled = headers.stream().filter(header -> header.rows > 0).toList();
    if (!filled.isEmpty()) {
      checkShapes(filled.get(0).shape(), "image " + filled.get(0).id);
    }
  }

  public static ImageSet of(Dataset<Row> rows) {
    JavaRDD<PackedImage> images =
        Tasks.run(Columns.select(rows, PackedImage.SCHEMA, "the images")::javaRDD)
            .map(PackedImage::fromRow)
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      return Tasks.run(() -> new ImageSet(images));
    } catch (Exception e) {
      images.unpersist(false);
      throw e;
    }
  }

  private static List<Header> headersWithinLimit(JavaRDD<PackedImage> images) {
    long count = images.count();
    if (count > MAX_IMAGES) {
      throw new IllegalArgumentException(
          count + " images are beyond the limit of " + MAX_IMAGES + " in one Dataset");
    }
    return images.map(Header::new).collect();
  }

  public JavaRDD<PackedImage> images() {
    return images;
  }

  /** Sends one image to every executor. */
  Broadcast<PackedImage> broadcast(long id) {
    return JavaSparkContext.fromSparkContext(images.context())
        .broadcast(images.filter(image -> image.id == id).collect().get(0));
  }

  /** By rising id. */
  List<Header> headers() {
    return headers;
  }

  /** Null if there are no rows at all. */
  public @Nullable Shape shape() {
    return filled.isEmpty() ? null : filled.get(0).shape();
  }

  public void checkAgainst(@Nullable Shape index) {
    if (index != null) {
      checkShapes(index, "the index");
    }
  }

  private void checkShapes(Shape expected, String owner) {
    for (Header header : filled) {
      if (!header.shape().equals(expected)) {
        throw new IllegalArgumentException(
            "image "
                + header.id
                + " has "
                + header.shape()
                + ", but "
                + owner
                + " has "
                + expected);
      }
    }
  }

  long bytes() {
    return headers.stream().mapToLong(header -> header.bytes).sum();
  }

  public long rowsInLargestImage() {
    return headers.stream().mapToLong(header -> header.rows).max().orElse(0);
  }

  public long rowsInLargestPartition() {
    long[] rows = new long[images.getNumPartitions()];
    long most = 0;
    for (Header header : headers) {
      rows[header.partition] += header.rows;
      most = Math.max(most, rows[header.partition]);
    }
    return most;
  }

  /**
   * The spec that tasks build. One task resolves {@code auto} on random images with about this many
   * rows, because a search effort holds only near the size that it was tuned at.
   */
  public String tuned(IndexSpec spec, long rows) {
    String text = spec.toString();
    if (!spec.name().equals("auto") || filled.isEmpty()) {
      return text;
    }
    Set<Long> sample = sample(rows, spec.seed());
    JavaRDD<String> tuning =
        images
            .filter(image -> sample.contains(image.id))
            .repartition(1)
            .mapPartitions(
                part -> {
                  Matcher matcher = Shard.untrained(part, text);
                  return List.of(matcher.tune(null, share -> {}).spec().toString()).iterator();
                });
    return Tasks.run(tuning::first);
  }

  private Set<Long> sample(long rows, long seed) {
    List<Header> shuffled = new ArrayList<>(filled);
    Collections.shuffle(shuffled, new Random(seed));
    Set<Long> sample = new HashSet<>();
    long room = rows;
    for (Header header : shuffled) {
      if (header.rows <= room) {
        sample.add(header.id);
        room -= header.rows;
      }
    }
    return sample;
  }

  @Override
  public void close() {
    images.unpersist(false);
  }
}
