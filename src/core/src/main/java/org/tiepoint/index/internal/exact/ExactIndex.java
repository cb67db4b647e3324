package org.tiepoint.index.internal.exact;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Index;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.TileScan;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.Panel;

/** Compares every query with every row, tiled as a matrix product. */
public final class ExactIndex implements Index {
  /**
   * Vector tiles want a panel that stays near the first-level cache; plain ones want long loops.
   */
  private static final int PANEL_WORDS = KernelSet.isVector() ? 1 << 14 : 1 << 16;

  private static final int DIRECT_ROWS = 1024;

  /** Larger sets are packed a slab at a time and not kept, so that they need no second copy. */
  private static final int SLAB_VALUES = 1 << 25;

  /** Fewer queries do not repay the packing. */
  private static final int FEWEST_TILED_QUERIES = 12;

  private record Slab(Quantizer quantizer, Panel[] panels, int[][] rowIds) {}

  private final MetricSpace space;
  private final IndexSpec spec;
  private final AtomicInteger queriesSeen = new AtomicInteger();
  private volatile @Nullable Slab onlySlab;

  public ExactIndex(MetricSpace space, IndexSpec spec) {
    this.space = space;
    this.spec = spec;
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public void search(Batch batch, double effort) {
    Slab kept = onlySlab;
    if (kept != null) {
      scan(kept, batch);
      return;
    }
    int[] rows = space.usable();
    int slabRows = SLAB_VALUES / space.rows().width();
    int queries = batch.queries().usableCount();
    int served =
        rows.length <= slabRows && space.isEuclidean() ? queriesSeen.addAndGet(queries) : queries;
    if (!space.isEuclidean() || served < FEWEST_TILED_QUERIES) {
      compareDirectly(rows, batch);
      return;
    }
    for (int from = 0; from < rows.length; from += slabRows) {
      Slab slab =
          pack(
              Arrays.copyOfRange(rows, from, Math.min(rows.length, from + slabRows)),
              batch.workers());
      if (rows.length <= slabRows) {
        onlySlab = slab;
      }
      scan(slab, batch);
    }
  }

  private void compareDirectly(int[] rows, Batch batch) {
    int[] queries = batch.queries().usable();
    batch
        .workers()
        .ranges(
            queries.length,
            1 + 20_000 / (rows.length + 1),
            256,
            (from, to) -> {
              DistanceComputer computer = new DistanceComputer(batch.queries(), space);
              for (int first = 0; first < rows.length; first += DIRECT_ROWS) {
                int last = Math.min(rows.length, first + DIRECT_ROWS);
                for (int i = from; i < to; i++) {
                  compare(queries[i], rows, first, last, computer, batch);
                }
              }
            });
  }

  private static void compare(
      int query, int[] rows, int first, int last, DistanceComputer computer, Batch batch) {
    for (int i = first; i < last; i++) {
      if (batch.allows(query, rows[i])) {
        batch.offer(query, rows[i], computer.between(query, rows[i]));
      }
    }
  }

  private Slab pack(int[] rows, Workers workers) {
    Quantizer quantizer = Quantizer.of(space, 0, new SplittableRandom(0));
    // Not a power of two, or the arrays of a panel would compete for the same cache sets.
    int usual = Math.max(64, Math.min(1024, PANEL_WORDS / quantizer.stride()) & -32) - 32;
    int panelRows = rows.length < usual * 3 / 2 ? rows.length : usual;
    int count = (rows.length + panelRows - 1) / panelRows;
    Slab slab = new Slab(quantizer, new Panel[count], new int[count][]);
    workers.each(
        count,
        i -> {
          slab.rowIds[i] =
              Arrays.copyOfRange(rows, i * panelRows, Math.min(rows.length, (i + 1) * panelRows));
          slab.panels[i] = Panel.of(quantizer.encode(space, slab.rowIds[i], Workers.SERIAL));
        });
    return slab;
  }

  private void scan(Slab slab, Batch batch) {
    int[] queries = batch.queries().usable();
    int rows = space.usableCount();
    batch
        .workers()
        .ranges(
            queries.length,
            4 + 100_000 / (rows + 1),
            1024,
            (from, to) -> {
              TileScan scan =
                  new TileScan(
                      space,
                      slab.quantizer,
                      batch,
                      Arrays.copyOfRange(queries, from, to),
                      TileScan.Shortlist.PROVEN,
                      slab.panels[0].count);
              int[] all = Ids.upTo(to - from);
              for (int i = 0; i < slab.panels.length; i++) {
                scan.scan(slab.panels[i], slab.rowIds[i], all, all.length);
              }
            });
  }

  @Override
  public void write(Output out) {}

  @Override
  public long sizeInBytes() {
    Slab kept = onlySlab;
    return kept == null
        ? 0
        : (long) space.usableCount() * (kept.quantizer.stride() + 2) * Integer.BYTES;
  }
}
