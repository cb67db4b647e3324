package org.tiepoint.index;

/** The settings of {@link IndexSpec#lsh}. Each method returns a changed copy. */
public final class LshSpec extends IndexSpec {
  LshSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: buckets to look at in each table. -1 is exact. */
  public LshSpec probes(int probes) {
    return new LshSpec(with("probes", probes));
  }

  /** The number of hash tables. */
  public LshSpec tables(int tables) {
    return new LshSpec(with("tables", tables));
  }

  /** The length of a key. */
  public LshSpec bits(int bits) {
    return new LshSpec(with("bits", bits));
  }
}
