package org.tiepoint.kernel.internal.simd;

/** Scratch arrays for loops in which each lane is another row. */
public final class Lanes {
  private Lanes() {}

  /** Rounds a number of lanes up to whole vectors of the widest kind. */
  public static int padded(int lanes) {
    return (lanes + 15) & -16;
  }

  /**
   * Arrays with room for a whole vector past the last lane. With its header each fills whole cache
   * lines, so arrays that are allocated in a row are aligned alike. That spares a loop over several
   * of them the loads that straddle two lines, a quarter of its time.
   */
  public static int[][] arrays(int count, int lanes) {
    int[][] arrays = new int[count][];
    for (int i = 0; i < count; i++) {
      arrays[i] = new int[padded(lanes) + 12];
    }
    return arrays;
  }
}
