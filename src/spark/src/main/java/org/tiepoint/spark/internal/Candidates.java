package org.tiepoint.spark.internal;

import java.io.Serializable;
import java.util.function.IntUnaryOperator;
import org.tiepoint.match.Neighbors;

/** The neighbours of consecutive queries within some shards, by distance, then image and row. */
final class Candidates implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] starts;
  private final long[] images;
  private final int[] rows;
  private final float[] distances;

  private Candidates(int queries, IntUnaryOperator counts) {
    starts = new int[queries + 1];
    for (int query = 0; query < queries; query++) {
      starts[query + 1] = Math.addExact(starts[query], counts.applyAsInt(query));
    }
    images = new long[starts[queries]];
    rows = new int[images.length];
    distances = new float[images.length];
  }

  /** Takes some queries out of a shard's answer, and gives its images their ids. */
  static Candidates of(Neighbors found, int first, int queries, long[] ids) {
    Candidates part = new Candidates(queries, query -> found.count(first + query));
    for (int query = 0, at = 0; query < queries; query++) {
      for (int rank = 0; rank < part.count(query); rank++, at++) {
        part.images[at] = ids[found.image(first + query, rank)];
        part.rows[at] = found.row(first + query, rank);
        part.distances[at] = found.distance(first + query, rank);
      }
    }
    return part;
  }

  /** The best k of both. The order is total, so shards may merge in any sequence. */
  static Candidates merge(Candidates a, Candidates b, int k) {
    Candidates both = new Candidates(a.queries(), q -> Math.min(k, a.count(q) + b.count(q)));
    for (int query = 0; query < a.queries(); query++) {
      int i = a.starts[query];
      int j = b.starts[query];
      for (int at = both.starts[query]; at < both.starts[query + 1]; at++) {
        boolean fromA =
            j == b.starts[query + 1] || (i < a.starts[query + 1] && a.precedes(i, b, j));
        Candidates source = fromA ? a : b;
        int from = fromA ? i++ : j++;
        both.images[at] = source.images[from];
        both.rows[at] = source.rows[from];
        both.distances[at] = source.distances[from];
      }
    }
    return both;
  }

  /** An image lies in one shard, so rows never decide between two shards. */
  private boolean precedes(int i, Candidates other, int j) {
    int order = Float.compare(distances[i], other.distances[j]);
    return order != 0 ? order < 0 : images[i] < other.images[j];
  }

  int queries() {
    return starts.length - 1;
  }

  int count(int query) {
    return starts[query + 1] - starts[query];
  }

  long image(int query, int rank) {
    return images[starts[query] + rank];
  }

  int row(int query, int rank) {
    return rows[starts[query] + rank];
  }

  float distance(int query, int rank) {
    return distances[starts[query] + rank];
  }
}
