package org.tiepoint.data;

import java.util.Locale;

/** How far apart two descriptors are. Smaller is always nearer. */
public enum Metric {
  /** Euclidean distance. */
  L2,
  /** Euclidean distance, squared. */
  SQUARED_L2,
  /** Sum of absolute differences. */
  L1,
  /** Differing bits. */
  HAMMING,
  /** Differing pairs of bits, for ORB with {@code WTA_K} 3 or 4. */
  HAMMING2,
  /** One minus the cosine of the angle. Rows of zeros match nothing. */
  COSINE,
  /** One minus the inner product. Negative where the product exceeds one. */
  INNER_PRODUCT;

  /** The name in a spec, such as {@code squared-l2}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
