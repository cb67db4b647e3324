package org.tiepoint.index;

/** The settings of {@link IndexSpec#hnsw}. Each method returns a changed copy. */
public final class HnswSpec extends IndexSpec {
  HnswSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: the width of the search beam. -1 is exact. */
  public HnswSpec ef(int ef) {
    return new HnswSpec(with("ef", ef));
  }

  /** Links per row; twice as many on the lowest layer. */
  public HnswSpec m(int m) {
    return new HnswSpec(with("m", m));
  }

  /** The width of the beam while building. */
  public HnswSpec efConstruction(int efConstruction) {
    return new HnswSpec(with("ef_construction", efConstruction));
  }
}
