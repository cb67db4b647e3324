package org.tiepoint.bench.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.tiepoint.cli.internal.files.Vecs;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;

/**
 * Two shards of SIFT made from the rows of one. Each row is in one shard as it is and in the other
 * with noise, so the shards are equally hard and neither holds near duplicates.
 */
record Sift(String folder, int rowsPerImage) implements Serializable {
  static final int SHARDS = 2;
  static final int IMAGES_PER_SHARD = 100;
  static final int IMAGES = SHARDS * IMAGES_PER_SHARD;
  static final int QUERIES_PER_IMAGE = 2_000;
  static final int NOISE = 8;
  private static final int WIDTH = 128;

  /** Opened once in each JVM. */
  private static final Map<Path, Vecs> FILES = new ConcurrentHashMap<>();

  long rows() {
    return (long) IMAGES * rowsPerImage;
  }

  Features image(long id) {
    long place = id % IMAGES_PER_SHARD;
    byte[] values = read("sift_base.bvecs", place * rowsPerImage, rowsPerImage);
    return features((place + id / IMAGES_PER_SHARD) % 2 == 0 ? values : noisy(values, id));
  }

  /** Image 0 holds the file's queries, and the others hold them with noise. */
  Features queries(long id) {
    byte[] values = read("sift_query.bvecs", 0, QUERIES_PER_IMAGE);
    return features(id == 0 ? values : noisy(values, -id));
  }

  private byte[] read(String name, long first, int count) {
    Vecs all = FILES.computeIfAbsent(Path.of(folder, name), Vecs::bvecs);
    if (all.width() != WIDTH || all.rows() < first + count) {
      throw new IllegalArgumentException(name + " must hold " + (first + count) + " SIFT");
    }
    return all.descriptors(Descriptors.Type.BYTE, (int) first, count).toBytes();
  }

  private static byte[] noisy(byte[] values, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int i = 0; i < values.length; i++) {
      int value = Byte.toUnsignedInt(values[i]) + random.nextInt(-NOISE, NOISE + 1);
      values[i] = (byte) Math.max(0, Math.min(255, value));
    }
    return values;
  }

  private static Features features(byte[] values) {
    return Features.of(Descriptors.ofBytes(values, WIDTH));
  }
}
