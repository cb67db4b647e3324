package org.tiepoint.index.internal.tree.forest;

import java.util.function.Supplier;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.scan.PendingRows;
import org.tiepoint.search.internal.scan.Visited;

/**
 * The leaves of trees that each hold every usable row. A query sees leaves until they add up to
 * {@code checks} rows, and a row counts again in each tree that offers it.
 *
 * @param lists each leaf is a stretch of one of these, and the first holds every usable row
 * @param prunes whether traversals use the collector's bound, which must then follow every leaf
 */
public record Forest(MetricSpace space, int trees, int[][] lists, boolean prunes) {
  /** Whether the checks cover all rows, and the traversal has no way to leave some out. */
  public boolean losesToScan(double checks) {
    return !prunes && (checks == Param.UNLIMITED || checks >= space.usableCount());
  }

  /** Searches for the usable {@code queries} of the batch, in the order given. */
  public void search(Batch batch, int[] queries, int checks, Supplier<Traversal> traversals) {
    if (queries.length == 0) {
      return;
    }
    Collector collector = batch.collector();
    int k = collector.isRadius() ? 0 : collector.wanted(queries[0]);
    boolean few = k > 0 && k <= LeafQueue.MOST_NEIGHBOURS;
    // So many rows hold k different ones, whatever the trees share.
    int budget = few ? Math.max(checks, k * trees) : checks;
    batch
        .workers()
        .ranges(
            queries.length,
            16,
            LeafQueue.MOST_QUERIES,
            (from, to) -> {
              if (few && batch.filter() == null && !prunes) {
                searchTogether(batch, queries, from, to, budget, traversals.get());
              } else {
                searchInTurn(batch, queries, from, to, budget, traversals.get());
              }
            });
  }

  /**
   * Where a query's leaves are known before any is scored, queries can share their cache misses.
   */
  private void searchTogether(
      Batch batch, int[] queries, int from, int to, int checks, Traversal leaves) {
    LeafQueue queue = new LeafQueue(space, lists, batch, queries, from);
    for (int i = from; i < to; i++) {
      batch.workers().checkInterrupt();
      leaves.start(queries[i]);
      for (int left = checks; left > 0 && leaves.next(); left -= leaves.to - leaves.from) {
        queue.enqueue(i, leaves.list, leaves.from, leaves.to);
      }
    }
    queue.flush();
    // Only distances that overflow leave a query short of rows.
    for (int i = from; i < to; i++) {
      if (!batch.collector().isSatisfied(queries[i])) {
        batch.giveUp(queries[i]);
      }
    }
  }

  private void searchInTurn(
      Batch batch, int[] queries, int from, int to, int checks, Traversal leaves) {
    PendingRows pending = new PendingRows(space, batch);
    Visited visited = trees > 1 ? new Visited(space.rows().rows()) : null;
    for (int i = from; i < to; i++) {
      batch.workers().checkInterrupt();
      int query = queries[i];
      leaves.start(query);
      for (long checked = 0; !batch.isDone(query, checked, checks) && leaves.next(); ) {
        checked += pending.addAll(query, lists[leaves.list], leaves.from, leaves.to, visited);
        if (prunes || checked >= checks) {
          pending.flush();
        }
      }
      pending.flush();
      if (visited != null) {
        visited.clear();
      }
    }
  }
}
