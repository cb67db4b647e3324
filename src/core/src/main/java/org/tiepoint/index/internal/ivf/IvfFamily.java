package org.tiepoint.index.internal.ivf;

import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** The inverted files. They differ in what a cell holds, and in the names of their settings. */
public enum IvfFamily implements Family {
  /** {@code ivf}: projected rows. */
  IVF,

  /** {@code ivf-pq}: product codes of those. */
  IVF_PQ,

  /** {@code ivf-signs}: the signs of each row's rotated residual. */
  IVF_SIGNS,

  /** {@code signs}: the same, with an effort that moves the sieves as much as the cells. */
  SIGNS;

  static final Param CELLS = Param.whole("cells", 0, 1, 65_536);
  static final Param CELL_SCALE = Param.whole("cell_scale", 100, 10, 1000).tunedOver(100, 200);
  static final Param COMPONENTS = Param.whole("components", 0, 0, 512).tunedOver(48, 64, 32);
  static final Param ITERATIONS = Param.whole("iterations", 2, 0, 100);
  static final Param PROBES = Param.whole("probes", 1, 1, 65_536);
  static final Param REACH = Param.real("reach", 0, 0, 10_000);
  static final Param SHORTLIST = Param.real("shortlist", 0, 0.01, 1000);

  /** Each code byte stands for this many pairs of coordinates. */
  static final Param PAIRS = Param.whole("pairs", 1, 1, 8);

  /** Its root multiplies both the reach and the squared distance that the sieves seek. */
  static final Param MARGIN = Param.real("margin", 1, 0.01, 1000);

  private static final List<Param> OF_GRID =
      List.of(CELLS, CELL_SCALE, COMPONENTS, ITERATIONS, PROBES, REACH, SHORTLIST);

  private static final List<Param> OF_PQ =
      List.of(CELLS, CELL_SCALE, COMPONENTS, ITERATIONS, PROBES, REACH, SHORTLIST, PAIRS);

  /**
   * The misses of the sieves add to those of the cells, which this much more reach makes up for.
   */
  private static final float REACH_OF_SIGNS = 1.05f;

  /** The reach that suits differences like those between the rows. */
  float usualReach(MetricSpace space, Partition partition, Spectrum spectrum) {
    float reach = spectrum.reach(partition, space.isBinary());
    return holdsSigns() && !space.isBinary() ? REACH_OF_SIGNS * reach : reach;
  }

  boolean holdsSigns() {
    return this == IVF_SIGNS || this == SIGNS;
  }

  @Override
  public List<Param> params() {
    if (holdsSigns()) {
      return this == SIGNS ? List.of(MARGIN) : List.of(REACH, CELLS);
    }
    return this == IVF ? OF_GRID : OF_PQ;
  }

  @Override
  public Param effort() {
    return this == SIGNS ? MARGIN : REACH;
  }

  /** What a value of {@link #effort()} means on rows that this reach suits. */
  Effort effort(IndexSpec spec, float value, float usualReach) {
    if (this == SIGNS) {
      float root = (float) Math.sqrt(value);
      return new Effort(1, usualReach * root, root);
    } else if (this == IVF_SIGNS) {
      // Recall depends far more on the sieves than on the cells, so they change much less.
      return new Effort(1, value, (float) Math.sqrt(Math.sqrt(Math.max(0.01, value / usualReach))));
    }
    return new Effort(PROBES.intOf(spec), value, 1);
  }

  @Override
  public IvfIndex build(BuildRequest build) {
    if (this == IVF_PQ && build.space().isBinary()) {
      throw new IllegalArgumentException(
          "ivf-pq quantises coordinates and cannot search by "
              + build.space().metric()
              + "; use ivf for bits, or metric=l2 for byte SIFT");
    }
    return new IvfBuilder(this, build).build();
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return IvfIndex.read(in, this, space, spec);
  }

  @Override
  public List<Param> tunable(MetricSpace space) {
    if (holdsSigns()) {
      return List.of();
    }
    boolean reducible = !space.isBinary() && space.dimensions() > 32;
    return reducible ? List.of(CELL_SCALE, COMPONENTS) : List.of(CELL_SCALE);
  }

  @Override
  public boolean suits(MetricSpace space) {
    return space.isEuclidean()
        && (this != IVF_PQ || (!space.isBinary() && space.dimensions() >= 16));
  }
}
