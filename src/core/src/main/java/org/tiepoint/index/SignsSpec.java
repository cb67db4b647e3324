package org.tiepoint.index;

/** The settings of {@link IndexSpec#signs}. Each method returns a changed copy. */
public final class SignsSpec extends IndexSpec {
  SignsSpec(IndexSpec settings) {
    super(settings);
  }

  /** The effort: how far from a query rows are sought. */
  public SignsSpec margin(double margin) {
    return new SignsSpec(with("margin", margin));
  }
}
