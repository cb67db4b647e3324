package org.tiepoint.index;

/** The settings of {@link IndexSpec#kmeansTree}. Each method returns a changed copy. */
public final class KmeansTreeSpec extends IndexSpec {
  KmeansTreeSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: rows to compare per query. -1 is exact. */
  public KmeansTreeSpec checks(int checks) {
    return new KmeansTreeSpec(with("checks", checks));
  }

  /** Children per node. */
  public KmeansTreeSpec branching(int branching) {
    return new KmeansTreeSpec(with("branching", branching));
  }

  /** Rows at which a node is no longer split. */
  public KmeansTreeSpec leaf(int leaf) {
    return new KmeansTreeSpec(with("leaf", leaf));
  }

  /** How the first centres are drawn. */
  public KmeansTreeSpec seeding(Seeding seeding) {
    return new KmeansTreeSpec(with("seeding", seeding.toString()));
  }

  /** Rounds of k-means. */
  public KmeansTreeSpec iterations(int iterations) {
    return new KmeansTreeSpec(with("iterations", iterations));
  }
}
