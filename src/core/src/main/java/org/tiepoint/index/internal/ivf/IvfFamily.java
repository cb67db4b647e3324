package org.tiepoint.index.internal.ivf;

import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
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

  /** What a value of the spec's effort means on rows that this reach suits. */
  Effort effort(IndexSpec spec, float value, float usualReach) {
    if (this == SIGNS) {
      float root = (float) Math.sqrt(value);
      return new Effort(1, usualReach * root, root);
    } else if (this == IVF_SIGNS) {
      // Recall depends far more on the sieves than on the cells, so they change much less.
      return new Effort(1, value, (float) Math.sqrt(Math.sqrt(Math.max(0.01, value / usualReach))));
    }
    return new Effort(SpecTable.PROBES.intOf(spec), value, 1);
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
  public boolean varies(Param param, MetricSpace space) {
    return !param.equals(SpecTable.COMPONENTS) || (!space.isBinary() && space.dimensions() > 32);
  }

  @Override
  public boolean suits(MetricSpace space) {
    return space.isEuclidean()
        && (this != IVF_PQ || (!space.isBinary() && space.dimensions() >= 16));
  }
}
