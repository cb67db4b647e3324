package org.tiepoint.index.internal.exact;

import java.util.Arrays;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.simd.KernelHints;
import org.tiepoint.kernel.internal.simd.Panel;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.scan.DirectTile;
import org.tiepoint.search.internal.scan.TileScan;

/** Rows packed for exact search by tiles. */
sealed interface Slab {
  static Slab pack(MetricSpace space, int[] rows, Workers workers) {
    return space.isEuclidean()
        ? Coded.pack(space, rows, workers)
        : Floats.pack(space, rows, workers);
  }

  void search(Batch batch);

  /** False once other kernels have taken over, which want panels of another size. */
  boolean suitsTheKernels();

  long sizeInBytes();

  /** Splits rows into parts of about the usual size. */
  private static int[][] split(int[] rows, int usual) {
    int size = rows.length < usual * 3 / 2 ? rows.length : usual;
    int[][] parts = new int[(rows.length + size - 1) / size][];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = Arrays.copyOfRange(rows, i * size, Math.min(rows.length, (i + 1) * size));
    }
    return parts;
  }

  private static void inParts(Batch batch, int[][] rowIds, Workers.Range search) {
    int least = 4 + 100_000 / (rowIds.length * rowIds[0].length);
    batch.workers().ranges(batch.queries().usableCount(), least, 1024, search);
  }

  /** Codes, whose scores rule out most rows. */
  record Coded(
      MetricSpace space, Quantizer quantizer, int panelRows, int[][] rowIds, Panel[] panels)
      implements Slab {
    static Slab pack(MetricSpace space, int[] rows, Workers workers) {
      Quantizer quantizer = Quantizer.of(space);
      int panelRows = KernelHints.panelRows(quantizer.stride(), space.isBinary());
      int[][] rowIds = split(rows, panelRows);
      Panel[] panels = new Panel[rowIds.length];
      workers.ranges(
          panels.length,
          1,
          1,
          new Workers.Range() {
            @Override
            public void run(int panel, int next) {
              panels[panel] = Panel.of(quantizer.encode(space, rowIds[panel]));
            }
          });
      return new Coded(space, quantizer, panelRows, rowIds, panels);
    }

    @Override
    public void search(Batch batch) {
      inParts(
          batch,
          rowIds,
          new Workers.Range() {
            @Override
            public void run(int from, int to) {
              int[] queries = batch.queries().usable(from, to);
              TileScan scan = new TileScan(space, quantizer, batch, queries, panels[0].count);
              int[] all = Ids.upTo(queries.length);
              for (int i = 0; i < panels.length; i++) {
                scan.scan(panels[i], rowIds[i], all, all.length);
              }
            }
          });
    }

    @Override
    public boolean suitsTheKernels() {
      return panelRows == KernelHints.panelRows(quantizer.stride(), space.isBinary());
    }

    @Override
    public long sizeInBytes() {
      return (long) panels.length * panels[0].count * (quantizer.stride() + 2) * Integer.BYTES;
    }
  }

  /** The values themselves, for the metrics that no code bounds. */
  record Floats(int[][] rowIds, DirectTile.Table[] tables) implements Slab {
    private static final int TABLE_VALUES = 1 << 16;

    static Slab pack(MetricSpace space, int[] rows, Workers workers) {
      int[][] rowIds =
          split(
              rows,
              Math.max(Panel.LONG_LOOP, Math.min(2048, TABLE_VALUES / space.dimensions()) - 16));
      DirectTile.Table[] tables = new DirectTile.Table[rowIds.length];
      workers.each(tables.length, i -> tables[i] = DirectTile.Table.of(space, rowIds[i]));
      return new Floats(rowIds, tables);
    }

    @Override
    public void search(Batch batch) {
      inParts(
          batch,
          rowIds,
          (from, to) -> {
            int[] queries = batch.queries().usable(from, to);
            DirectTile tile = new DirectTile(batch.queries(), tables[0].rows());
            for (int i = 0; i < tables.length; i++) {
              for (int query : queries) {
                offer(batch, query, rowIds[i], tile.distances(query, tables[i]));
              }
            }
          });
    }

    private static void offer(Batch batch, int query, int[] rows, float[] distances) {
      float bound = batch.collector().bound(query);
      for (int i = 0; i < rows.length; i++) {
        if (distances[i] <= bound && batch.allows(query, rows[i])) {
          batch.offer(query, rows[i], distances[i]);
          bound = batch.collector().bound(query);
        }
      }
    }

    @Override
    public boolean suitsTheKernels() {
      return true;
    }

    @Override
    public long sizeInBytes() {
      return (long) tables.length * tables[0].rows() * tables[0].coordinates().length * Float.BYTES;
    }
  }
}
