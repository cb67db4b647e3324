package org.tiepoint.index.internal.ivf;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.ivf.codec.BitCells;
import org.tiepoint.index.internal.ivf.codec.Cells;
import org.tiepoint.index.internal.ivf.codec.GridCells;
import org.tiepoint.index.internal.ivf.codec.PqCells;
import org.tiepoint.index.internal.ivf.codec.Shortlist;
import org.tiepoint.index.internal.ivf.codec.signs.SignCells;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;

/**
 * An inverted file (Sivic and Zisserman, 2003) made for batches: rows are clustered into cells, and
 * each cell is scanned once for all the queries that probe it.
 */
public final class IvfIndex implements Index {
  /** Bounds the visits that one thread may have to list. */
  private static final int MOST_VISITS = 1 << 23;

  private static final int LEAST_QUERIES = 64, MOST_QUERIES = 30_000;

  final MetricSpace space;
  final Partition partition;
  final Cells cells;
  final Spectrum spectrum;

  /** The rows in each cell. */
  final int[] sizes;

  private final IvfFamily family;
  private final IndexSpec spec;

  private final float usualReach;

  /** Where the rows lie in a partition that other indexes share, or else null. */
  private final @Nullable Placement placed;

  /** An index with the same partition, whose rows need not be placed again as queries. */
  private final @Nullable IvfIndex sibling;

  IvfIndex(
      IvfFamily family,
      MetricSpace space,
      IndexSpec spec,
      Partition partition,
      Cells cells,
      Spectrum spectrum) {
    this.family = family;
    this.space = space;
    this.spec = spec;
    this.partition = partition;
    this.cells = cells;
    this.spectrum = spectrum;
    this.sizes = new int[partition.cells()];
    for (int cell = 0; cell < sizes.length; cell++) {
      sizes[cell] = cells.rows(cell).length;
    }
    this.usualReach = family.usualReach(space, partition, spectrum);
    this.placed = null;
    this.sibling = null;
  }

  private IvfIndex(IvfIndex same, @Nullable Placement placed, @Nullable IvfIndex sibling) {
    this.family = same.family;
    this.space = same.space;
    this.spec = same.spec;
    this.partition = same.partition;
    this.cells = same.cells;
    this.spectrum = same.spectrum;
    this.sizes = same.sizes;
    this.usualReach = same.usualReach;
    this.placed = placed;
    this.sibling = sibling;
  }

  IvfIndex keeping(Placement ownRows) {
    return new IvfIndex(this, ownRows, null);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public Index forRowsOf(Index other) {
    return other instanceof IvfIndex index && index.partition == partition
        ? new IvfIndex(this, placed, index)
        : this;
  }

  static Shortlist shortlist(MetricSpace space, Partition partition, IndexSpec spec) {
    return new Shortlist(space, partition.projection(), (float) SpecTable.SHORTLIST.of(spec));
  }

  static Index read(Input in, IvfFamily family, MetricSpace space, IndexSpec spec) {
    Partition partition = Partition.read(in, space);
    Spectrum spectrum = Spectrum.read(in);
    int[][] members = new int[partition.cells()][];
    for (int cell = 0; cell < members.length; cell++) {
      members[cell] = in.readIds(Input.ANY, space.rows().rows());
    }
    Cells cells;
    if (space.isBinary()) {
      cells = new BitCells(space, members);
    } else if (family.holdsSigns()) {
      cells = SignCells.read(in, space, members);
    } else if (family == IvfFamily.IVF_PQ) {
      int pairs = SpecTable.PAIRS.intOf(spec);
      cells = PqCells.read(in, shortlist(space, partition, spec), members, pairs);
    } else {
      cells = GridCells.read(in, shortlist(space, partition, spec), members);
    }
    return new IvfIndex(family, space, spec, partition, cells, spectrum);
  }

  @Override
  public void write(Output out) {
    partition.write(out);
    spectrum.write(out);
    for (int cell = 0; cell < sizes.length; cell++) {
      out.writeInts(cells.rows(cell));
    }
    cells.write(out);
  }

  @Override
  public long sizeInBytes() {
    return Index.super.sizeInBytes() + cells.unstoredBytes();
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public void search(Batch batch, double value) {
    if (family.holdsSigns() && !space.isEuclidean()) {
      batch.giveUpAll();
      return;
    }
    Effort effort = family.effort(spec, (float) value, usualReach);
    int[] queries = batch.queries().usable();
    int most = Math.max(LEAST_QUERIES, Math.min(MOST_QUERIES, MOST_VISITS / partition.cells()));
    Workers workers = batch.workers();
    int atOnce = (int) Math.min(queries.length, (long) most * workers.threads());
    for (int first = 0; first < queries.length; first += atOnce) {
      int[] ids = Arrays.copyOfRange(queries, first, Math.min(queries.length, first + atOnce));
      Placement all = place(batch.queries(), ids, workers);
      // Threads divide the cells, which leaves each cell enough visitors to fill the lanes.
      int[] order =
          workers.hasHelpers() && ids.length > LEAST_QUERIES
              ? all.inOrderOfCells(sizes.length)
              : Ids.upTo(ids.length);
      workers.ranges(
          ids.length,
          LEAST_QUERIES,
          most,
          new Workers.Range() {
            @Override
            public void run(int from, int to) {
              Placement part = all.select(Arrays.copyOfRange(order, from, to));
              new Probing(IvfIndex.this, effort, batch, part).run();
            }
          });
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private Placement place(MetricSpace queries, int[] ids, Workers workers) {
    return sibling != null && sibling.placed != null && sibling.space.rows() == queries.rows()
        ? sibling.placed.only(ids)
        : partition.place(queries, ids, workers);
  }
}
