package org.tiepoint.kernel.internal.simd;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The vector kernels, with the plain ones standing in for each until C2 has compiled it. Vector
 * code that is not yet compiled is a hundred times slower, which a short program would never earn
 * back. Both sets return the same bits, so the moment of the handover cannot show in a result.
 */
final class WarmingKernels implements Kernels, Runnable {
  /** Lets the compiler see to the caller's first searches before it is given more to do. */
  private static final long HEAD_START_NANOS =
      TimeUnit.MILLISECONDS.toNanos(Long.getLong("tiepoint.kernels.delay", 700));

  /** Leaves the cores to the caller and the compiler, which drops what has been idle for 50 ms. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  /** Far more calls than the JVM waits for before it compiles. */
  private static final int ROUNDS_PER_ATTEMPT = 1000;

  /** How long a compiled routine waits for the others of its group. */
  private static final int ROUNDS_OF_WAITING = ROUNDS_PER_ATTEMPT / 8;

  /** Read without a lock: a stale entry only means one more call of the plain kernel. */
  private final @Nullable Kernels[] serving = new Kernels[Routine.values().length];

  private final List<Routine> waiting = new ArrayList<>();
  private boolean warming;
  private volatile int failedAttempts;

  /** Typed so that verifying the caller does not load this class. */
  static Kernels create() {
    return new WarmingKernels();
  }

  Kernels serving(Routine routine) {
    Kernels kernels = serving[routine.ordinal()];
    return kernels != null ? kernels : request(routine);
  }

  private synchronized Kernels request(Routine routine) {
    if (serving[routine.ordinal()] == null) {
      serving[routine.ordinal()] = KernelSet.PLAIN;
      waiting.add(routine);
      if (!warming) {
        warming = true;
        Thread thread = new Thread(this, "tiepoint-vector-kernels");
        thread.setDaemon(true);
        thread.start();
      }
    }
    return KernelSet.PLAIN;
  }

  synchronized String describe() {
    int served = 0;
    for (Kernels kernels : serving) {
      served += kernels == null || kernels == KernelSet.PLAIN ? 0 : 1;
    }
    if (served > 0) {
      return waiting.isEmpty()
          ? "vector kernels"
          : "vector kernels, and plain ones for " + waiting.size() + " of the routines";
    }
    if (waiting.isEmpty()) {
      return "plain kernels, as no search so far has had a use for the vector ones";
    }
    return failedAttempts == 0
        ? "plain kernels, as the JVM has not compiled the vector ones yet"
        : "plain kernels, as the vector ones have proved no faster: the processor lacks the"
            + " instructions, or the JVM's compiler, C2, is off or starved";
  }

  /**
   * An inverted file gains less from vectors than a scan, and has more loops of its own to compile.
   */
  private synchronized boolean isInvertedFileAlone() {
    return waiting.contains(Routine.PRODUCT_TILE)
        && !waiting.contains(Routine.GRID_TILE)
        && !waiting.contains(Routine.HAMMING_TILE);
  }

  /** Tiles gain most, so they go first. The rest go together, to recompile their callers once. */
  private synchronized List<Routine> nextGroup() {
    List<Routine> tiles = new ArrayList<>();
    for (Routine routine : waiting) {
      if (routine.isTile() && failedAttempts == 0) {
        tiles.add(routine);
      }
    }
    warming = !waiting.isEmpty();
    return tiles.isEmpty() ? new ArrayList<>(waiting) : tiles;
  }

  private synchronized void handOver(List<Routine> routines, Kernels vector) {
    for (Routine routine : routines) {
      serving[routine.ordinal()] = vector;
    }
    waiting.removeAll(routines);
  }

  /** Never gives up, as a busy machine looks just like a hopeless one, but rests ever longer. */
  @Override
  public void run() {
    LockSupport.parkNanos(HEAD_START_NANOS);
    if (isInvertedFileAlone()) {
      LockSupport.parkNanos(HEAD_START_NANOS);
    }
    Kernels vector = KernelSet.loadVector();
    WarmUp warmUp = new WarmUp(vector);
    for (List<Routine> group = nextGroup(); !group.isEmpty(); group = nextGroup()) {
      List<Routine> slow = new ArrayList<>(group);
      for (int round = 1; round <= ROUNDS_PER_ATTEMPT && !slow.isEmpty(); round++) {
        warmUp.dropCompiled(slow);
        if (slow.isEmpty() || round % ROUNDS_OF_WAITING == 0) {
          group.removeAll(slow);
          handOver(group, vector);
          group = new ArrayList<>(slow);
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
      if (!slow.isEmpty()) {
        int failed = failedAttempts + 1;
        failedAttempts = failed;
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1L << Math.min(failed, 12)));
      }
    }
  }

  @Override
  public float squaredL2(float[] a, int aAt, float[] b, int bAt, int length) {
    return serving(Routine.FLOAT_L2).squaredL2(a, aAt, b, bAt, length);
  }

  @Override
  public float l1(float[] a, int aAt, float[] b, int bAt, int length) {
    return serving(Routine.FLOAT_L1).l1(a, aAt, b, bAt, length);
  }

  @Override
  public float dot(float[] a, int aAt, float[] b, int bAt, int length) {
    return serving(Routine.FLOAT_DOT).dot(a, aAt, b, bAt, length);
  }

  @Override
  public int squaredL2(long[] a, int aAt, long[] b, int bAt, int words) {
    return serving(Routine.BYTE_L2).squaredL2(a, aAt, b, bAt, words);
  }

  @Override
  public int l1(long[] a, int aAt, long[] b, int bAt, int words) {
    return serving(Routine.BYTE_L1).l1(a, aAt, b, bAt, words);
  }

  @Override
  public void gridTile(
      Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    serving(Routine.GRID_TILE).gridTile(panel, queries, which, from, count, scores);
  }

  @Override
  public void hammingTile(
      Panel panel, Codes queries, int[] which, int from, int count, int[][] scores) {
    serving(Routine.HAMMING_TILE).hammingTile(panel, queries, which, from, count, scores);
  }

  @Override
  public void productTile(
      int[][] lanes, int laneCount, int[] words, int stride, int[] starts, int rows, int[][] sums) {
    serving(Routine.PRODUCT_TILE).productTile(lanes, laneCount, words, stride, starts, rows, sums);
  }

  @Override
  public boolean countsBitsFast() {
    return KernelSet.loadVector().countsBitsFast();
  }

  @Override
  public long leastTwo(int[] scores, int count) {
    return serving(Routine.LEAST_TWO).leastTwo(scores, count);
  }

  @Override
  public int nextWithin(int[] scores, int from, int count, int limit) {
    return serving(Routine.NEXT_WITHIN).nextWithin(scores, from, count, limit);
  }

  @Override
  public void markWithin(long[][] columns, SignSieve picks, long[] marks) {
    serving(Routine.MARK_WITHIN).markWithin(columns, picks, marks);
  }
}
