package org.tiepoint.kernel.internal.simd;

import java.util.concurrent.locks.LockSupport;

/**
 * Has the JVM compile the {@link LaneLoops} before the first search needs them, by calling each on
 * no lanes. The JVM counts calls, so it would interpret a long loop for tens of thousands of lanes,
 * and then optimise it twice: once for the call under way, and once for those to come.
 */
public final class HeadStart implements Runnable {
  /**
   * HotSpot compiles a method at its 256th call. It optimises the whole method first only if that
   * has had 600 more, or several times as many while the compiler is busy. At 5,000 it would do so
   * at once, without having seen the loop run.
   */
  private static final int ROUNDS = 9, CALLS_PER_ROUND = 500;

  /** Calls count only once the first compiler is done, so they are spread out. */
  private static final long PAUSE_NANOS = 4_000_000;

  private HeadStart() {}

  public static void start() {
    Thread thread = new Thread(new HeadStart(), "tiepoint-head-start");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    for (int round = 0; round < ROUNDS; round++) {
      callLoops();
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static void callLoops() {
    long[] longs = {};
    int[] ints = {};
    int[][] lanes = {};
    float[] floats = {};
    float[][] table = {};
    for (int call = 0; call < CALLS_PER_ROUND; call++) {
      LaneLoops.addProducts(lanes, 0, 0, 0, 0, 0, ints, 0);
      LaneLoops.startProducts(lanes, 0, 0, 0, 0, 0, ints, 0);
      LaneLoops.toScores(ints, ints, 0, 0);
      LaneLoops.addFour(table, floats, 0, floats);
      LaneLoops.gatherBytes(longs, 0, ints, 0, 0, 0, lanes);
      LaneLoops.addFourSquares(ints, ints, ints, 0);
      LaneLoops.centreAndAddSquares(ints, 0, ints, 0);
      LaneLoops.joinHighestBytes(ints, ints, 0);
      LaneLoops.scatterWords(lanes, 0, 0, ints, 0, 0);
      LaneLoops.gatherWords(ints, 0, ints, 0, 0, 0, lanes);
      LaneLoops.keepLeast(ints, 0, ints, 0);
      LaneLoops.markTwo(ints, ints, ints, ints, 0);
    }
  }
}
