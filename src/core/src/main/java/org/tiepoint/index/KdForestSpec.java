package org.tiepoint.index;

/** The settings of {@link IndexSpec#kdForest}. Each method returns a changed copy. */
public final class KdForestSpec extends IndexSpec {
  KdForestSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: rows to compare per query. -1 is exact. */
  public KdForestSpec checks(int checks) {
    return new KdForestSpec(with("checks", checks));
  }

  /** The number of trees. */
  public KdForestSpec trees(int trees) {
    return new KdForestSpec(with("trees", trees));
  }

  /** Rows at which a node is no longer split. */
  public KdForestSpec leaf(int leaf) {
    return new KdForestSpec(with("leaf", leaf));
  }

  /** Splits on principal axes. */
  public KdForestSpec rotate(boolean rotate) {
    return new KdForestSpec(with("rotate", String.valueOf(rotate)));
  }
}
