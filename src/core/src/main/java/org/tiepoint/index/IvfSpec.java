package org.tiepoint.index;

/** The settings of {@link IndexSpec#ivf}. Each method returns a changed copy. */
public final class IvfSpec extends IndexSpec {
  IvfSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: how far beyond the nearest cell to look. Measured if not set. */
  public IvfSpec reach(double reach) {
    return new IvfSpec(with("reach", reach));
  }

  /** Cells that every query sees. Given without a reach, these are all it sees. */
  public IvfSpec probes(int probes) {
    return new IvfSpec(with("probes", probes));
  }

  /** The number of cells. */
  public IvfSpec cells(int cells) {
    return new IvfSpec(with("cells", cells));
  }

  /** Cells as a percentage of the square root of the rows. */
  public IvfSpec cellScale(int cellScale) {
    return new IvfSpec(with("cell_scale", cellScale));
  }

  /** Rounds of k-means. */
  public IvfSpec iterations(int iterations) {
    return new IvfSpec(with("iterations", iterations));
  }

  /** Principal components to scan in place of all coordinates. 0 keeps all, up to 512. */
  public IvfSpec components(int components) {
    return new IvfSpec(with("components", components));
  }

  /**
   * Rows get their true distance if their components lie within this share of the squared distance
   * that is sought.
   */
  public IvfSpec shortlist(double shortlist) {
    return new IvfSpec(with("shortlist", shortlist));
  }
}
