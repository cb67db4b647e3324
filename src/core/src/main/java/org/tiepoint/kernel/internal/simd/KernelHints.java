package org.tiepoint.kernel.internal.simd;

/**
 * How to cut up work for the kernels that serve at this moment. The answers change while vector
 * kernels take over, so they may decide the speed of a search but never its result.
 */
public final class KernelHints {
  private KernelHints() {}

  /**
   * Vector tiles want a panel that stays near the first-level cache; plain ones want long loops.
   */
  public static int panelRows(int stride, boolean bits) {
    int words =
        KernelSet.isVector(bits ? Routine.HAMMING_TILE : Routine.GRID_TILE) ? 1 << 14 : 1 << 16;
    // Not a power of two, or the arrays of a panel would compete for the same cache sets.
    return Math.max(64, Math.min(1024, words / stride) & -32) - 32;
  }

  /** Fewer rows than this are projected sooner one at a time than in the lanes of a tile. */
  public static int fewestLanes() {
    return KernelSet.isVector(Routine.PRODUCT_TILE) ? 6 : 20;
  }

  /** Vectors score bits so fast that the scores must stay in the first-level cache. */
  public static int queries(boolean bits) {
    return bits && KernelSet.isVector(Routine.HAMMING_TILE) ? 4 : Kernels.TILE_QUERIES;
  }

  /** Whether a tile counts bits sooner than a loop over the rows as they are stored. */
  public static boolean tilesBits() {
    return KernelSet.isVector(Routine.HAMMING_TILE);
  }

  /** Whether differences of bytes are squared sooner than their products are summed. */
  public static boolean subtractsBytes() {
    return KernelSet.isVector(Routine.BYTE_L2);
  }
}
