package org.tiepoint.index.internal.tree.forest;

import it.unimi.dsi.fastutil.longs.LongArrays;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;

/**
 * Visits of queries to leaves, queued first and made in the order of the leaves. A leaf's rows are
 * scattered over memory, and this way are fetched once for all its visitors. Belongs to one thread.
 */
final class LeafQueue {
  /** A row that several trees offer is looked for among those held, so they must be few. */
  static final int MOST_NEIGHBOURS = 32;

  // A visit is one long: the list, where in it the rows start, how many they are, and the query.
  private static final int QUERY_BITS = 12;
  private static final int COUNT_BITS = 8;
  private static final int START_SHIFT = QUERY_BITS + COUNT_BITS;
  private static final int LIST_SHIFT = START_SHIFT + Integer.SIZE;

  static final int MOST_QUERIES = 1 << QUERY_BITS;
  private static final int MOST_ROWS = (1 << COUNT_BITS) - 1;
  private static final int MOST_QUEUED = 1 << 21;

  /** Visits are sorted only into regions of this many rows, which stay in cache. */
  private static final int REGION = 512;

  private final int[][] lists;
  private final int regionsPerList;
  private final Batch batch;
  private final int[] queries;
  private final int firstQuery;
  private final DistanceComputer computer;
  private final float[] distances = new float[MOST_ROWS];
  private long[] queued = new long[256];
  private int count;

  LeafQueue(MetricSpace space, int[][] lists, Batch batch, int[] queries, int firstQuery) {
    this.lists = lists;
    this.regionsPerList = lists[0].length / REGION + 1;
    this.batch = batch;
    this.queries = queries;
    this.firstQuery = firstQuery;
    this.computer = new DistanceComputer(batch.queries(), space);
  }

  /** Books the rows {@code from..to} of a list for {@code queries[position]}. */
  void enqueue(int position, int list, int from, int to) {
    for (long start = from; start < to; start += MOST_ROWS) {
      if (count == MOST_QUEUED) {
        flush();
      }
      queued = LongArrays.grow(queued, count + 1);
      queued[count++] =
          (long) list << LIST_SHIFT
              | start << START_SHIFT
              | Math.min(MOST_ROWS, to - start) << QUERY_BITS
              | (position - firstQuery);
    }
  }

  void flush() {
    int[] order = count > lists.length * regionsPerList ? byRegion() : null;
    for (int i = 0; i < count; i++) {
      visit(queued[order == null ? i : order[i]]);
    }
    count = 0;
  }

  private int[] byRegion() {
    int[] regions = new int[count];
    for (int i = 0; i < count; i++) {
      regions[i] = region(queued[i]);
    }
    return Buckets.sort(regions, count, lists.length * regionsPerList).positions();
  }

  private int region(long visit) {
    return (int) (visit >>> LIST_SHIFT) * regionsPerList + (int) (visit >>> START_SHIFT) / REGION;
  }

  private void visit(long visit) {
    int[] rows = lists[(int) (visit >>> LIST_SHIFT)];
    int start = (int) (visit >>> START_SHIFT);
    int size = (int) (visit >>> QUERY_BITS) & MOST_ROWS;
    int query = queries[firstQuery + ((int) visit & (MOST_QUERIES - 1))];
    computer.measure(query, rows, start, size, distances);
    float bound = batch.collector().bound(query);
    for (int i = 0; i < size; i++) {
      if (distances[i] <= bound && !holds(query, rows[start + i])) {
        batch.offer(query, rows[start + i], distances[i]);
        bound = batch.collector().bound(query);
      }
    }
  }

  /** A row that was offered and is no longer held has been beaten, and cannot come back. */
  private boolean holds(int query, int row) {
    Collector collector = batch.collector();
    for (int i = 0; i < collector.count(query); i++) {
      if (Ranked.id(collector.get(query, i)) == batch.firstRow() + row) {
        return true;
      }
    }
    return false;
  }
}
