package org.tiepoint.kernel.internal.simd;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the JVM compile the lane loops before the first search needs them, by calling each on no
 * lanes. That takes a millisecond, and spares a first call a sixth of its time. The JVM counts
 * calls, so it would interpret a long loop for tens of thousands of lanes, and then optimise it
 * twice: once for the call under way, and once for those to come.
 */
public final class HeadStart implements Runnable {

  /** HotSpot compiles a method at its 256th call, and optimises none that has under 600 more. */
  private static final int CALLS_TO_COMPILE = 260, CALLS_TO_OPTIMISE = 700;

  private static final long COMPILING_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private HeadStart() {}

  public static void start() {
    Thread thread = new Thread(new HeadStart(), "tiepoint-head-start");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    callLoops(CALLS_TO_COMPILE);
    LockSupport.parkNanos(COMPILING_NANOS);
    callLoops(CALLS_TO_OPTIMISE);
  }

  private static void callLoops(int calls) {
    long[] longs = {};
    int[] ints = new int[8];
    int[][] lanes = {ints, ints, ints, ints, ints, ints, ints, ints};
    float[] floats = {}, factors = new float[4];
    float[][] table = {floats, floats, floats, floats};
    for (int call = 0; call < calls; call++) {
      KernelSet.PLAIN.productTile(lanes, 0, ints, lanes.length, ints, 1, lanes);
      KernelSet.PLAIN.leastTwo(ints, 0);
      KernelSet.PLAIN.squaredL2(longs, 0, longs, 0, 0);
      LaneLoops.gatherWords(ints, 0, ints, 0, 0, 0, lanes);
      LaneLoops.gatherBytes(longs, 0, ints, 0, 0, 0, lanes);
      LaneLoops.addFourSquares(ints, ints, ints, 0);
      LaneLoops.centreAndAddSquares(ints, 0, ints, 0);
      LaneLoops.joinHighestBytes(ints, ints, 0);
      LaneLoops.keepLeast(ints, 0, ints, 0);
      LaneLoops.markTwo(ints, ints, ints, ints, 0);
      LaneLoops.addFour(table, factors, 0, floats);
    }
  }
}
