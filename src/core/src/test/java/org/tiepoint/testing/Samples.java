package org.tiepoint.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.tiepoint.data.Descriptors;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;

/** Seeded descriptors. Successive draws of one instance come from the same distribution. */
public final class Samples {
  /** Every index, and each variant that takes another path through the code. */
  public static final List<String> SPECS =
      List.of(
          "default",
          "exact",
          "signs",
          "ivf-signs",
          "ivf-signs(cells=5)",
          "ivf",
          "ivf(components=8)",
          "ivf-pq",
          "kd-forest",
          "kd-forest(rotate=true)",
          "ps-forest(depth=4)",
          "kmeans-tree",
          "kmeans-tree(seeding=gonzales)",
          "kmeans-tree(seeding=kmeans++)",
          "hc-forest",
          "hnsw(ef_construction=32)",
          "lsh");

  private static final int CLUSTERS = 30;

  private final Descriptors.Type type;
  private final int width;
  private final Random random;
  private final byte[] centres;

  public Samples(Descriptors.Type type, int width, long seed) {
    this.type = type;
    this.width = width;
    this.random = new Random(seed);
    this.centres = new byte[CLUSTERS * width];
    random.nextBytes(centres);
  }

  /** Product quantisation is the one index that refuses bits. */
  public static boolean suits(String spec, Descriptors.Type type) {
    return type != Descriptors.Type.BITS || !spec.startsWith("ivf-pq");
  }

  /** The settings under which this index must be exact. A forest hands these to exact search. */
  public static List<IndexSpec> exhaustive(IndexSpec spec) {
    return switch (spec.name()) {
      case "default", "exact" -> List.of(spec);
      case "ivf", "ivf-pq" -> List.of(spec.with("probes", 65_536).with("shortlist", 1000));
      case "ivf-signs" -> List.of(spec.with("reach", 10_000));
      case "signs" -> List.of(spec.with("margin", 1000));
      case "hnsw" -> List.of(spec.with("ef", 100_000), spec.with("ef", -1));
      case "lsh" -> List.of(spec.with("bits", 4).with("probes", 16), spec.with("probes", -1));
      default -> List.of(spec.with("checks", -1), spec.with("checks", 100_000));
    };
  }

  /** Rows with no structure. */
  public Descriptors uniform(int rows) {
    float[] values = new float[rows * width];
    for (int i = 0; i < values.length; i++) {
      values[i] = 256 * random.nextFloat();
    }
    return of(values);
  }

  /** Rows scattered round a few centres. */
  public Descriptors clustered(int rows) {
    float[] values = new float[rows * width];
    for (int row = 0; row < rows; row++) {
      int centre = random.nextInt(CLUSTERS);
      for (int d = 0; d < width; d++) {
        values[row * width + d] = disturbed(centres[centre * width + d] & 0xFF, 20, 0.12);
      }
    }
    return of(values);
  }

  /** Random rows of {@code source}, slightly changed, as if seen in another image. */
  public Descriptors near(Descriptors source, int rows) {
    float[] originals = source.toFloats();
    float[] values = new float[rows * width];
    for (int row = 0; row < rows; row++) {
      int original = random.nextInt(source.rows());
      for (int d = 0; d < width; d++) {
        values[row * width + d] = disturbed(originals[original * width + d], 6, 0.03);
      }
    }
    return of(values);
  }

  private float disturbed(float value, double deviation, double flipChance) {
    if (type != Descriptors.Type.BITS) {
      return (float) (value + deviation * random.nextGaussian());
    }
    int bits = (int) value;
    for (int bit = 0; bit < Byte.SIZE; bit++) {
      bits ^= random.nextDouble() < flipChance ? 1 << bit : 0;
    }
    return (float) bits;
  }

  /** These values as rows of this type and width. */
  public Descriptors of(float[] values) {
    if (type == Descriptors.Type.FLOAT) {
      return Descriptors.ofFloats(values, width);
    }
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Math.max(0, Math.min(255, (int) values[i]));
    }
    return type == Descriptors.Type.BYTE
        ? Descriptors.ofBytes(bytes, width)
        : Descriptors.ofBits(bytes, width);
  }

  public static Descriptors scaled(Descriptors rows, float factor, float offset) {
    float[] values = rows.toFloats();
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] * factor + offset;
    }
    return Descriptors.ofFloats(values, rows.width());
  }

  public static Matcher holding(Matcher matcher, List<Descriptors> images) {
    images.forEach(matcher::add);
    return matcher;
  }

  /** The share of queries whose first neighbour is as near as the true one. */
  public static double recall(Neighbors found, Neighbors truth) {
    return IntStream.range(0, truth.queries())
            .filter(query -> found.distance(query, 0) == truth.distance(query, 0))
            .count()
        / (double) truth.queries();
  }

  /** Neighbours in a form that can be compared and printed. */
  public static List<List<Match>> lists(Neighbors found) {
    List<List<Match>> lists = new ArrayList<>();
    for (int query = 0; query < found.queries(); query++) {
      List<Match> list = new ArrayList<>();
      for (int rank = 0; rank < found.count(query); rank++) {
        list.add(
            new Match(
                query,
                found.image(query, rank),
                found.row(query, rank),
                found.distance(query, rank)));
      }
      lists.add(list);
    }
    return lists;
  }
}
