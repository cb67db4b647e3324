package org.tiepoint.index;

/** The settings of {@link IndexSpec#psForest}. Each method returns a changed copy. */
public final class PsForestSpec extends IndexSpec {
  PsForestSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: rows to compare per query. -1 is exact. */
  public PsForestSpec checks(int checks) {
    return new PsForestSpec(with("checks", checks));
  }

  /** The number of trees. */
  public PsForestSpec trees(int trees) {
    return new PsForestSpec(with("trees", trees));
  }

  /** Rows at which a node is no longer split. */
  public PsForestSpec leaf(int leaf) {
    return new PsForestSpec(with("leaf", leaf));
  }

  /** Each codebook holds 2^depth - 1 directions. */
  public PsForestSpec depth(int depth) {
    return new PsForestSpec(with("depth", depth));
  }
}
