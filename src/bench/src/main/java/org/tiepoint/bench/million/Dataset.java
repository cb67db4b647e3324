package org.tiepoint.bench.million;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.tiepoint.cli.internal.files.Vecs;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;

/**
 * Base rows, queries and their true nearest neighbours. The files stay mapped rather than loaded,
 * so that judging an answer adds nothing to the heap that is being measured.
 */
final class Dataset {
  final String name;
  final int rows;
  final Path baseFile;
  final Path queryFile;

  private final Descriptors.Type type;
  private final Vecs base;
  private final Vecs queries;
  private final int width;
  private final int[] truth;

  /** The first rows of a base file; fewer than {@code most} if it has no more. */
  Dataset(String name, Descriptors.Type type, Path baseFile, Path queryFile, int most)
      throws IOException {
    this.name = name;
    this.type = type;
    this.baseFile = baseFile;
    this.queryFile = queryFile;
    this.base = Vecs.bvecs(baseFile);
    this.queries = Vecs.bvecs(queryFile);
    this.width = base.width();
    this.rows = Math.min(most, base.rows());
    this.truth = cachedTruth();
  }

  private int[] cachedTruth() throws IOException {
    Path cache = baseFile.resolveSibling(baseFile.getFileName() + "." + rows + ".truth");
    if (!Files.exists(cache)
        || Files.getLastModifiedTime(cache).compareTo(Files.getLastModifiedTime(baseFile)) < 0) {
      Matcher exact = Matcher.create("exact");
      exact.add(base());
      int[] nearest = firstRows(exact.knn(queries(), 1, null));
      Files.write(cache, Arrays.stream(nearest).mapToObj(Integer::toString).toList());
    }
    return Files.readAllLines(cache).stream().mapToInt(Integer::parseInt).toArray();
  }

  static int[] firstRows(Neighbors found) {
    return IntStream.range(0, found.queries()).map(query -> found.row(query, 0)).toArray();
  }

  /** A new copy of the base rows on the heap. */
  Rows base() {
    return Rows.of(base.descriptors(type, 0, rows));
  }

  Rows queries() {
    return Rows.of(queries.descriptors(type, 0, queryCount()));
  }

  int queryCount() {
    return queries.rows();
  }

  /** The share of queries answered with the true nearest row, or with one just as near. */
  double recall(int[] nearest) {
    int hits = 0;
    for (int query = 0; query < truth.length; query++) {
      int excess = nearest[query] < 0 ? 1 : raw(query, nearest[query]) - raw(query, truth[query]);
      if (excess < 0) {
        throw new IllegalStateException("query " + query + " has a row nearer than its truth");
      }
      hits += excess == 0 ? 1 : 0;
    }
    return (double) hits / truth.length;
  }

  /** The mean of how much farther the answers are than the true rows, as a share of those. */
  double distanceError(int[] nearest) {
    return IntStream.range(0, truth.length)
        .filter(query -> raw(query, truth[query]) > 0)
        .mapToDouble(query -> (double) raw(query, nearest[query]) / raw(query, truth[query]))
        .map(ratio -> (type == Descriptors.Type.BITS ? ratio : Math.sqrt(ratio)) - 1)
        .average()
        .orElse(0);
  }

  /** Hamming or squared distance, computed with none of the code under test. */
  private int raw(int query, int row) {
    int sum = 0;
    for (int i = 0; i < width; i++) {
      int a = queries.byteAt(query, i);
      int b = base.byteAt(row, i);
      sum += type == Descriptors.Type.BITS ? Integer.bitCount(a ^ b) : (a - b) * (a - b);
    }
    return sum;
  }

  long sizeInBytes() {
    return (long) rows * width;
  }

  /** A name for files that are made from this set. */
  String key() {
    return name.toLowerCase(Locale.ROOT) + "-" + rows;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%,d %s", rows, name);
  }
}
