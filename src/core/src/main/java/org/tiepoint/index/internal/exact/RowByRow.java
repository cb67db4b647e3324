package org.tiepoint.index.internal.exact;

import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;

/** Exact search of the rows as they are stored. Those that are not finite match nothing anyway. */
final class RowByRow implements Workers.Range {
  /** So many rows stay in cache while all queries see them. */
  private static final int BLOCK = 768;

  private final MetricSpace space;
  private final Batch batch;
  private final int[] queries;

  private RowByRow(MetricSpace space, Batch batch) {
    this.space = space;
    this.batch = batch;
    this.queries = batch.queries().usable();
  }

  static void search(MetricSpace space, Batch batch) {
    RowByRow scan = new RowByRow(space, batch);
    int leastPairs = space.isBinary() ? 200_000 : 20_000;
    batch
        .workers()
        .ranges(scan.queries.length, 1 + leastPairs / (space.usableCount() + 1), 256, scan);
  }

  @Override
  public void run(int from, int to) {
    DistanceComputer computer = new DistanceComputer(batch.queries(), space);
    int rows = space.rows().rows();
    for (int first = 0; first < rows; first += BLOCK) {
      for (int i = from; i < to; i++) {
        compare(queries[i], first, Math.min(rows, first + BLOCK), computer);
      }
    }
  }

  private void compare(int query, int first, int end, DistanceComputer computer) {
    Collector collector = batch.collector();
    for (int row = first;
        (row = computer.skipBeyond(query, row, end, collector.bound(query))) < end;
        row++) {
      if (batch.allows(query, row)) {
        batch.offer(query, row, computer.between(query, row));
      }
    }
  }
}
