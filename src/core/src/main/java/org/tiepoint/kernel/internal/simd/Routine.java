package org.tiepoint.kernel.internal.simd;

/** The methods of {@link Kernels}, each of which goes over to vectors when it is ready. */
enum Routine {
  FLOAT_L2,
  FLOAT_L1,
  FLOAT_DOT,
  BYTE_L2,
  BYTE_L1,
  GRID_TILE,
  HAMMING_TILE,
  PRODUCT_TILE,
  LEAST_TWO,
  NEXT_WITHIN,
  MARK_WITHIN;

  boolean isTile() {
    return this == GRID_TILE || this == HAMMING_TILE || this == PRODUCT_TILE;
  }
}
