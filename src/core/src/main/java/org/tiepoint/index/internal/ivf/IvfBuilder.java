package org.tiepoint.index.internal.ivf;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.ivf.codec.BitCells;
import org.tiepoint.index.internal.ivf.codec.CellPoints;
import org.tiepoint.index.internal.ivf.codec.Cells;
import org.tiepoint.index.internal.ivf.codec.GridCells;
import org.tiepoint.index.internal.ivf.codec.PqCells;
import org.tiepoint.index.internal.ivf.codec.Shortlist;
import org.tiepoint.index.internal.ivf.codec.signs.SignCells;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.quantize.Projection;
import org.tiepoint.kernel.internal.simd.KernelSet;

/** Builds an inverted file, and fills in what its spec leaves open. No clock is involved. */
final class IvfBuilder {
  /** The projections of up to so many rows are held at once. More would double the heap needed. */
  private static final int MOST_POINTS = 1 << 17;

  private static final int COMPONENTS = 40;

  /** Under a strict ratio test most queries seek only much nearer rows, which fewer axes tell. */
  private static final int FEWER_COMPONENTS = 32;

  private static final float STRICT_RATIO = 0.82f;

  /** A few cells are told apart by the first axes alone. */
  private static final int AXES_OF_FEW_CELLS = 24, AXES_OF_FEW_BIT_CELLS = 16, FEW_CELLS = 300;

  private static final int AXES_OF_MANY_CELLS = 48, AXES_OF_MANY_BIT_CELLS = 32;

  /** A shared partition may be off by this factor, in its number of cells and in their crowding. */
  private static final double MISFIT = 1.6;

  /** Shared axes must keep this share of what they keep of the rows that they were fitted to. */
  private static final double LEAST_SHARE_PROJECTED = 0.92;

  private final IvfFamily family;
  private final BuildRequest build;
  private final MetricSpace space;
  private final Workers workers;
  private final SplittableRandom random;
  private final int[] rows;

  IvfBuilder(IvfFamily family, BuildRequest build) {
    this.family = family;
    this.build = build;
    this.space = build.space();
    this.workers = build.workers();
    this.random = build.random();
    this.rows = space.usable();
  }

  IvfIndex build() {
    int cells = Math.min(rows.length, cellCount());
    int axes = axesOfCentroids(cells);
    int components = components(axes);
    if (build.pattern() instanceof IvfIndex pattern && isAlike(pattern, cells, components)) {
      Placement placed = pattern.partition.place(space, rows, workers);
      Spectrum spectrum = Spectrum.of(space, pattern.partition, placed, random);
      if (fits(pattern, placed, spectrum)) {
        return fill(pattern.partition, placed, spectrum).keeping(placed);
      }
    }
    return train(cells, Math.min(axes, components), components);
  }

  private boolean isAlike(IvfIndex pattern, int cells, int components) {
    Partition partition = pattern.partition;
    return rows.length <= MOST_POINTS
        && pattern.space.metric() == space.metric()
        && pattern.space.dimensions() == space.dimensions()
        && partition.projection().components() == components
        && Math.max(cells, partition.cells()) <= MISFIT * Math.min(cells, partition.cells());
  }

  /** Whether the pattern's axes and cells serve these rows nearly as well as its own. */
  private static boolean fits(IvfIndex pattern, Placement placed, Spectrum spectrum) {
    return spectrum.isMeasured()
        && spectrum.projected() >= LEAST_SHARE_PROJECTED * pattern.spectrum.projected()
        && crowding(placed.sizes(pattern.sizes.length)) <= MISFIT * crowding(pattern.sizes);
  }

  /** The chance that two rows share a cell. */
  private static double crowding(int[] sizes) {
    double rows = 0, squares = 0;
    for (int size : sizes) {
      rows += size;
      squares += (double) size * size;
    }
    return squares / (rows * rows);
  }

  private IvfIndex train(int cells, int axes, int components) {
    Projection projection =
        Projection.fit(space, components, axisSample(components), random, workers);
    int clustered = (int) Math.min(rows.length, (long) cells * rowsPerCentroid());
    int[] projected = Ids.sample(rows, Math.max(clustered, MOST_POINTS), random);
    Points points = projection.project(space, projected, workers);

    Partition partition =
        new Partition(
            projection,
            Centroids.fit(points, clustered, cells, axes, iterations(), random, workers));
    Placement placed = partition.place(projected, points, workers);
    return fill(partition, placed, Spectrum.of(space, partition, placed, random));
  }

  private boolean holdsPoints() {
    return !family.holdsSigns() && !space.isBinary();
  }

  /**
   * Each rule is the fastest that {@code pairs.Speed} and the million rows showed for its codec.
   */
  private int cellCount() {
    IndexSpec spec = build.spec();
    double root = Math.sqrt(rows.length);
    double count;
    if (family != IvfFamily.SIGNS && SpecTable.CELLS.isSet(spec)) {
      count = SpecTable.CELLS.of(spec);
    } else if (!family.holdsSigns() && SpecTable.CELL_SCALE.isSet(spec)) {
      count = root * SpecTable.CELL_SCALE.of(spec) / 100;
    } else if (space.isBinary()) {
      count =
          Math.min(2.5 * root, rows.length / (KernelSet.CHOSEN.countsBitsFast() ? 176.0 : 96.0));
    } else if (family.holdsSigns()) {
      count = Math.min(1.5 * root, rows.length / 256.0);
    } else {
      count = Math.min(1.3 * root, rows.length / 60.0);
    }
    return (int) Math.max(1, Math.min(SpecTable.CELLS.max(), count));
  }

  /** Bits are so quick to scan that more axes would only slow the build. */
  private int axesOfCentroids(int cells) {
    if (cells == 1) {
      return Points.GROUP;
    } else if (cells < FEW_CELLS) {
      return space.isBinary() && KernelSet.CHOSEN.countsBitsFast()
          ? AXES_OF_FEW_BIT_CELLS
          : AXES_OF_FEW_CELLS;
    }
    return space.isBinary() ? AXES_OF_MANY_BIT_CELLS : AXES_OF_MANY_CELLS;
  }

  private int components(int axesOfCentroids) {
    boolean strict = build.goal().ratio() <= STRICT_RATIO;
    int ofPoints = strict ? FEWER_COMPONENTS : Math.max(COMPONENTS, axesOfCentroids);
    int wanted = holdsPoints() ? ofPoints : axesOfCentroids;
    if (holdsPoints() && SpecTable.COMPONENTS.isSet(build.spec())) {
      int given = SpecTable.COMPONENTS.intOf(build.spec());
      wanted = given == 0 ? (int) SpecTable.COMPONENTS.max() : given;
    }
    return Points.padded(Math.min(wanted, space.dimensions()));
  }

  /** Better axes shorten every shortlist a little, which repays more the more rows there are. */
  private int axisSample(int components) {
    int affordable = Math.min(rows.length / 20, (1 << 19) / space.dimensions());
    return Math.max(2 * components, Math.min(2048, affordable));
  }

  /** The sample for k-means. On a pair the build is half of the work, so the sample is smaller. */
  private int rowsPerCentroid() {
    return rows.length > 1 << 15 ? 48 : 24;
  }

  private int iterations() {
    return family.holdsSigns() ? 3 : SpecTable.ITERATIONS.intOf(build.spec());
  }

  /**
   * @param placed all the rows, or a sample of many
   */
  private IvfIndex fill(Partition partition, Placement placed, Spectrum spectrum) {
    IndexSpec spec = filledIn(partition, spectrum);

    boolean whole = placed.rows().length == rows.length;
    int[][] positions =
        whole
            ? placed.byCell(partition.cells())
            : Buckets.groups(assign(partition), partition.cells());
    int[][] members = new int[positions.length][];
    for (int cell = 0; cell < members.length; cell++) {
      members[cell] = Ids.pick(rows, positions[cell]);
    }
    Projection projection = partition.projection();
    IntFunction<CellPoints> points =
        new IntFunction<>() {
          @Override
          public CellPoints apply(int cell) {
            return whole
                ? new CellPoints(placed.points(), positions[cell])
                : new CellPoints(
                    projection.project(space, members[cell], Workers.SERIAL),
                    Ids.upTo(members[cell].length));
          }
        };
    Cells cells;
    if (space.isBinary()) {
      cells = new BitCells(space, members);
    } else if (family.holdsSigns()) {
      cells = SignCells.of(space, members, random, workers);
    } else {
      Shortlist shortlist = IvfIndex.shortlist(space, partition, spec);
      if (family == IvfFamily.IVF_PQ) {
        int pairs = SpecTable.PAIRS.intOf(spec);
        cells =
            PqCells.encode(
                shortlist, members, pairs, placed.points(), points, spec.seed(), workers);
      } else {
        cells = GridCells.of(shortlist, members, points, workers);
      }
    }
    return new IvfIndex(family, space, spec, partition, cells, spectrum);
  }

  /** The cell of every row, projecting a part at a time. */
  private int[] assign(Partition partition) {
    int[] cells = new int[rows.length];
    workers.ranges(
        rows.length,
        1024,
        8192,
        (from, to) -> {
          Placement part =
              partition.place(space, Arrays.copyOfRange(rows, from, to), Workers.SERIAL);
          System.arraycopy(Centroids.cells(part.nearest()), 0, cells, from, to - from);
        });
    return cells;
  }

  /** A given number of probes stands in place of a reach. */
  private IndexSpec filledIn(Partition partition, Spectrum spectrum) {
    IndexSpec spec = build.spec();
    if (family == IvfFamily.SIGNS) {
      return spec;
    } else if (!SpecTable.REACH.isSet(spec)
        && (family.holdsSigns() || !SpecTable.PROBES.isSet(spec))) {
      spec =
          space.isEuclidean() || family.holdsSigns()
              ? SpecTable.REACH.set(spec, family.usualReach(space, partition, spectrum))
              : SpecTable.PROBES.set(spec, 2 * Math.sqrt(partition.cells()));
    }
    if (holdsPoints() && !SpecTable.SHORTLIST.isSet(spec)) {
      spec = SpecTable.SHORTLIST.set(spec, spectrum.shortlist(partition));
    }
    return spec;
  }
}
