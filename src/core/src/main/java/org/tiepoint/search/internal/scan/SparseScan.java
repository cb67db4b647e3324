package org.tiepoint.search.internal.scan;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.RowFilter;

/**
 * Serves the queries whose filter allows few rows, by measuring just those. That is exact, and
 * sooner than any index, which would spend its time on rows that are refused.
 */
public final class SparseScan {
  private static final int SAMPLE = 128;
  private static final double GOLDEN_STEP = 0.6180339887498949;

  private SparseScan() {}

  /**
   * Searches for the queries that seem to be allowed at most one row in {@code rarity}.
   *
   * @return the batch of the other queries
   */
  public static Batch searchSparse(MetricSpace space, Batch batch, RowFilter filter, int rarity) {
    int rows = space.rows().rows();
    int[] queries = batch.queries().usable();
    boolean[] served = new boolean[batch.collector().queries()];
    batch
        .workers()
        .ranges(
            queries.length,
            1 + 200_000 / rows,
            1024,
            (from, to) -> {
              DistanceComputer computer = new DistanceComputer(batch.queries(), space);
              int[] allowed = {};
              for (int i = from; i < to; i++) {
                int query = queries[i];
                if (isSparse(filter, query, rows, rarity)) {
                  allowed = IntArrays.grow(allowed, rows, 0);
                  measure(
                      batch, query, allowed, filter.listAllowed(query, rows, allowed), computer);
                  served[query] = true;
                }
              }
            });
    return batch.only(Arrays.stream(queries).filter(query -> !served[query]).toArray());
  }

  private static void measure(
      Batch batch, int query, int[] rows, int count, DistanceComputer computer) {
    for (int i = 0; i < count; i++) {
      batch.offer(query, rows[i], computer.between(query, rows[i]));
    }
  }

  /** Steps of the golden ratio spread evenly, and fall in with no pattern of the filter. */
  private static boolean isSparse(RowFilter filter, int query, int rows, int rarity) {
    int allowed = 0;
    double place = 0;
    for (int i = 0; i < SAMPLE && allowed <= SAMPLE / rarity; i++) {
      place += place + GOLDEN_STEP < 1 ? GOLDEN_STEP : GOLDEN_STEP - 1;
      allowed += filter.allows(query, (int) (place * rows)) ? 1 : 0;
    }
    return allowed <= SAMPLE / rarity;
  }
}
