package org.tiepoint.index.internal.ivf;

import java.util.List;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.Param;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** {@code ivf}. */
public enum IvfFamily implements Family {
  INSTANCE;

  public static final Param CELLS = Param.whole("cells", 0, 1, 65_536);
  public static final Param CELL_SCALE =
      Param.whole("cell_scale", 100, 10, 1000).tunedOver(100, 200);
  public static final Param COMPONENTS = Param.whole("components", 0, 0, 512).tunedOver(48, 32, 0);
  public static final Param ITERATIONS = Param.whole("iterations", 2, 0, 100);
  public static final Param PROBES = Param.whole("probes", 1, 1, 65_536);
  public static final Param REACH = Param.real("reach", 0, 0, 1000);
  public static final Param SHORTLIST = Param.real("shortlist", 0, 0.01, 1000);

  public static final Param FOCUS = Param.choice("focus", "false", "true");

  @Override
  public List<Param> params() {
    return List.of(CELLS, CELL_SCALE, COMPONENTS, ITERATIONS, PROBES, REACH, SHORTLIST, FOCUS);
  }

  @Override
  public Param effort() {
    return REACH;
  }

  @Override
  public IvfIndex build(Build build) {
    return IvfIndex.build(build, PackedCells::new);
  }

  @Override
  public Index read(Input in, MetricSpace space, IndexSpec spec) {
    return IvfIndex.read(
        in, space, spec, (members, stride) -> PackedCells.read(in, members, stride));
  }

  @Override
  public List<Param> tunable(MetricSpace space) {
    boolean reducible =
        !space.isBinary() && space.dimensions() > 32 && space.dimensions() <= COMPONENTS.max();
    return reducible ? List.of(CELL_SCALE, COMPONENTS) : List.of(CELL_SCALE);
  }

  @Override
  public boolean suits(MetricSpace space) {
    return space.isEuclidean();
  }
}
