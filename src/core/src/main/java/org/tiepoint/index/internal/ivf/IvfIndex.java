package org.tiepoint.index.internal.ivf;

import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Index;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.CodeTable;
import org.tiepoint.kernel.internal.quantize.Quantizer;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.TileScan;
import org.tiepoint.kernel.internal.simd.Codes;

/**
 * An inverted file (Sivic and Zisserman, 2003) made for batches: rows are clustered into cells, and
 * all queries that need a cell are scored against it as one tile.
 */
public final class IvfIndex implements Index {
  /** Looking part of the way first tightens the bound, which spares most of the farthest cells. */
  private static final float FIRST_SHARE_OF_REACH = 0.4f;

  private final Layout layout;
  private final IndexSpec spec;
  private final int probes;
  private final TileScan.Shortlist shortlist;

  private IvfIndex(Layout layout, IndexSpec spec) {
    this.layout = layout;
    this.spec = spec;
    this.probes = IvfFamily.PROBES.intOf(spec);
    this.shortlist =
        new TileScan.Shortlist(
            (float) IvfFamily.SHORTLIST.of(spec), IvfFamily.FOCUS.intOf(spec) == 1);
  }

  public static IvfIndex build(Build build, Cells.Packer packer) {
    MetricSpace space = build.space();
    IndexSpec spec = build.spec();
    SplittableRandom random = build.random();
    int[] rows = space.usable();
    int cellCount =
        Math.min(
            rows.length,
            IvfFamily.CELLS.isSet(spec)
                ? IvfFamily.CELLS.intOf(spec)
                : usualCells(rows.length, spec));
    Quantizer quantizer = Quantizer.of(space, IvfFamily.COMPONENTS.intOf(spec), random);
    Codes codes = quantizer.encode(space, rows, build.workers());
    int perCentre = build.queries() == null ? 64 : 24;
    CodeTable centres =
        Clustering.centres(
            quantizer,
            codes,
            cellCount,
            perCentre,
            IvfFamily.ITERATIONS.intOf(spec),
            random,
            build.workers());
    int[] all = Ids.upTo(rows.length);
    int[][] members =
        Buckets.groups(Clustering.assign(centres, codes, all, build.workers()), cellCount);
    float spread = spread(centres, codes.select(Ids.sample(all, 128, random)));
    // Panels are as large as the codes. Where both would crowd the heap, the codes go first.
    boolean again =
        spec.name().equals("ivf")
            && (long) Integer.BYTES * codes.words.length > Runtime.getRuntime().maxMemory() / 5;
    Cells cells = again ? null : packer.pack(codes, members, build);
    for (int cell = 0; cell < cellCount; cell++) {
      members[cell] = Ids.pick(rows, members[cell]);
    }
    if (cells == null) {
      codes = null; // An interpreted frame would keep them.
      cells = PackedCells.encode(quantizer, members, build);
    }
    return calibrated(Layout.of(space, quantizer, centres, members, cells, spread), build, random);
  }

  private static int usualCells(int rows, IndexSpec spec) {
    return (int)
        Math.max(
            1,
            Math.min(IvfFamily.CELLS.max(), Math.sqrt(rows) * IvfFamily.CELL_SCALE.of(spec) / 100));
  }

  private static float spread(CodeTable centres, Codes sample) {
    float sum = 0;
    for (int[] scores : centres.scoreAll(sample)) {
      sum += (float) scores[Clustering.nearest(scores, centres.count())];
    }
    return Math.max(1, sum / (float) sample.count);
  }

  /** Fills in what the spec leaves open. A given number of probes stands in place of a reach. */
  private static IvfIndex calibrated(Layout layout, Build build, SplittableRandom random) {
    IndexSpec spec = build.spec();
    boolean needsReach = !IvfFamily.PROBES.isSet(spec) && !IvfFamily.REACH.isSet(spec);
    boolean needsShortlist = !IvfFamily.SHORTLIST.isSet(spec) && !layout.quantizer().isLossless();
    if (!layout.space().isEuclidean()) {
      return new IvfIndex(
          layout,
          needsReach ? IvfFamily.PROBES.set(spec, 2 * Math.sqrt(layout.members().length)) : spec);
    } else if (!needsReach && !needsShortlist) {
      return new IvfIndex(layout, spec);
    }
    Calibration calibration = new Calibration(layout, build, random);
    spec = needsReach ? IvfFamily.REACH.set(spec, calibration.reach()) : spec;
    spec = needsShortlist ? IvfFamily.SHORTLIST.set(spec, calibration.shortlist()) : spec;
    return new IvfIndex(layout, spec);
  }

  public static Index read(
      Input in, MetricSpace space, IndexSpec spec, BiFunction<int[][], Integer, Cells> cellReader) {
    Quantizer quantizer = Quantizer.read(in, space);
    float spread = in.readFloat();
    int[][] members = new int[in.readInt(1, (int) IvfFamily.CELLS.max(), "number of cells")][];
    for (int cell = 0; cell < members.length; cell++) {
      members[cell] = in.readIds(Input.ANY, space.rows().rows());
    }
    CodeTable centres = new CodeTable(quantizer::tile, Codes.read(in, quantizer.stride()));
    Input.check(centres.count() == members.length, "number of centres");
    return new IvfIndex(
        Layout.of(
            space,
            quantizer,
            centres,
            members,
            cellReader.apply(members, quantizer.stride()),
            spread),
        spec);
  }

  @Override
  public void write(Output out) {
    layout.quantizer().write(out);
    out.writeFloat(layout.spread());
    out.writeInt(layout.members().length);
    for (int[] cell : layout.members()) {
      out.writeInts(cell);
    }
    layout.centres().codes().write(out);
    layout.cells().write(out);
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public void search(Batch batch, double reach) {
    search(layout, batch, probes, (float) reach, shortlist);
  }

  static void search(
      Layout layout, Batch batch, int probes, float reach, TileScan.Shortlist shortlist) {
    Probing.inParts(
        batch,
        layout.centres(),
        queries -> {
          PanelScan scan = new PanelScan(layout, batch, queries, shortlist);
          int[][] scores = layout.centres().scoreAll(scan.queries());
          new Probing(batch, queries, scores, layout.members().length, scan)
              .run(probes, FIRST_SHARE_OF_REACH * reach, reach);
        });
  }
}
