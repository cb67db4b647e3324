package org.tiepoint.index.internal.exact;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Index;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelHints;
import org.tiepoint.search.internal.Batch;

/**
 * Compares every query with every row. Once there have been enough queries to repay it, rows are
 * packed for tiles, a slab at a time. Slabs are kept for later calls while the heap has room.
 */
public final class ExactIndex implements Index {
  private static final int SLAB_VALUES = 1 << 23;

  /** Fewer queries, or fewer rows, do not repay the packing. */
  private static final int FEWEST_TO_PACK = 24;

  private final MetricSpace space;
  private final IndexSpec spec;
  private final int slabRows;
  private final Map<Integer, SoftReference<Slab>> slabs = new ConcurrentHashMap<>();
  private final AtomicLong queriesSeen = new AtomicLong();

  public ExactIndex(MetricSpace space, IndexSpec spec) {
    this.space = space;
    this.spec = spec;
    this.slabRows = SLAB_VALUES / space.rows().width();
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public void search(Batch batch, double effort) {
    long seen = queriesSeen.addAndGet(batch.queries().usableCount());
    if (Math.min(seen, space.usableCount()) < FEWEST_TO_PACK
        || (space.isBinary() && !KernelHints.tilesBits())) {
      RowByRow.search(space, batch);
      return;
    }
    for (int number = 0; number * slabRows < space.usableCount(); number++) {
      slab(number, batch.workers()).search(batch);
    }
  }

  private Slab slab(int number, Workers workers) {
    Slab slab = kept(number);
    if (slab == null || !slab.suitsTheKernels()) {
      int from = number * slabRows;
      int[] rows = space.usable(from, Math.min(space.usableCount(), from + slabRows));
      slab = Slab.pack(space, rows, workers);
      slabs.put(number, new SoftReference<>(slab));
    }
    return slab;
  }

  private @Nullable Slab kept(int number) {
    SoftReference<Slab> reference = slabs.get(number);
    return reference == null ? null : reference.get();
  }

  @Override
  public void write(Output out) {}

  @Override
  public long sizeInBytes() {
    long bytes = 0;
    for (int number = 0; number * slabRows < space.usableCount(); number++) {
      Slab slab = kept(number);
      bytes += slab == null ? 0 : slab.sizeInBytes();
    }
    return bytes;
  }
}
