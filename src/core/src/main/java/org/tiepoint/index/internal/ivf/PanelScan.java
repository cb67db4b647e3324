package org.tiepoint.index.internal.ivf;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.collect.RatioPruning;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.TileScan;
import org.tiepoint.kernel.internal.simd.Codes;
import org.tiepoint.kernel.internal.simd.Panel;

/** Scores all visitors of a cell against its panel, as tiles. */
final class PanelScan implements CellScan {
  private final Layout layout;
  private final Collector collector;
  private final TileScan scan;
  private final IntFunction<Panel> panels;
  private final @Nullable RatioPruning focus;

  PanelScan(Layout layout, Batch batch, int[] queryIds, TileScan.Shortlist shortlist) {
    this.layout = layout;
    this.collector = batch.collector();
    this.scan =
        new TileScan(
            layout.space(), layout.quantizer(), batch, queryIds, shortlist, layout.largestCell());
    this.panels = layout.cells().reader();
    this.focus = shortlist.focused() ? batch.pruning() : null;
  }

  Codes queries() {
    return scan.queries();
  }

  @Override
  public void scan(int cell, int[] positions, int count) {
    scan.scan(panels.apply(cell), layout.members()[cell], positions, count);
  }

  @Override
  public float gap(int query, int nearestCell) {
    return layout.gapPerReach(
        Math.max(0, focus != null ? focus.focus(query) : collector.bound(query)));
  }
}
