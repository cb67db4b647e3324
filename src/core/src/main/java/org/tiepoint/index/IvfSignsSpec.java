package org.tiepoint.index;

/** The settings of {@link IndexSpec#ivfSigns}. Each method returns a changed copy. */
public final class IvfSignsSpec extends IndexSpec {
  IvfSignsSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: how far beyond the nearest cell to look. Measured if not set. */
  public IvfSignsSpec reach(double reach) {
    return new IvfSignsSpec(with("reach", reach));
  }

  /** How many cells to divide the rows into. */
  public IvfSignsSpec cells(int cells) {
    return new IvfSignsSpec(with("cells", cells));
  }
}
