package org.tiepoint.index;

/** The settings of {@link IndexSpec#hcForest}. Each method returns a changed copy. */
public final class HcForestSpec extends IndexSpec {
  HcForestSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: rows to compare per query. -1 is exact. */
  public HcForestSpec checks(int checks) {
    return new HcForestSpec(with("checks", checks));
  }

  /** The number of trees. */
  public HcForestSpec trees(int trees) {
    return new HcForestSpec(with("trees", trees));
  }

  /** Children per node. */
  public HcForestSpec branching(int branching) {
    return new HcForestSpec(with("branching", branching));
  }

  /** Rows at which a node is no longer split. */
  public HcForestSpec leaf(int leaf) {
    return new HcForestSpec(with("leaf", leaf));
  }

  /** How the first centres are drawn. */
  public HcForestSpec seeding(Seeding seeding) {
    return new HcForestSpec(with("seeding", seeding.toString()));
  }
}
