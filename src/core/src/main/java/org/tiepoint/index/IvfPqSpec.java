package org.tiepoint.index;

/** The settings of {@link IndexSpec#ivfPq}. Each method returns a changed copy. */
public final class IvfPqSpec extends IndexSpec {
  IvfPqSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: how far beyond the nearest cell to look. Measured if not set. */
  public IvfPqSpec reach(double reach) {
    return new IvfPqSpec(with("reach", reach));
  }

  /** Cells that every query sees. Given without a reach, these are all it sees. */
  public IvfPqSpec probes(int probes) {
    return new IvfPqSpec(with("probes", probes));
  }

  /** The number of cells. */
  public IvfPqSpec cells(int cells) {
    return new IvfPqSpec(with("cells", cells));
  }

  /** Cells as a percentage of the square root of the rows. */
  public IvfPqSpec cellScale(int cellScale) {
    return new IvfPqSpec(with("cell_scale", cellScale));
  }

  /** Rounds of k-means. */
  public IvfPqSpec iterations(int iterations) {
    return new IvfPqSpec(with("iterations", iterations));
  }

  /** Principal components to scan in place of all coordinates. 0 keeps all, up to 512. */
  public IvfPqSpec components(int components) {
    return new IvfPqSpec(with("components", components));
  }

  /**
   * Rows get their true distance if their components lie within this share of the squared distance
   * that is sought.
   */
  public IvfPqSpec shortlist(double shortlist) {
    return new IvfPqSpec(with("shortlist", shortlist));
  }

  /** Pairs of coordinates per code byte. */
  public IvfPqSpec pairs(int pairs) {
    return new IvfPqSpec(with("pairs", pairs));
  }
}
