package org.tiepoint.kernel.internal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;

/**
 * The vector kernels, with the plain ones standing in for each until C2 has compiled it. Vector
 * code that is not yet compiled is a hundred times slower, which a short program would never earn
 * back. Both sets return the same bits, so the moment of the handover cannot show in a result.
 */
final class WarmingKernels implements Kernels {
  /** Lets the compiler see to the caller's first search before it is given more to do. */
  private static final long HEAD_START_MILLIS = 150;

  /** Past this there is no optimising compiler or no hardware, and the plain kernel stays. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private enum Routine {
    FLOAT_L2,
    FLOAT_L1,
    FLOAT_DOT,
    BYTE_L2,
    BYTE_L1,
    GRID_TILE,
    HAMMING_TILE,
    BEST_TWO,
    NEXT_WITHIN
  }

  /** Read without a lock: a stale entry only means one more call of the plain kernel. */
  private final @Nullable Kernels[] serving = new Kernels[Routine.values().length];

  private final Queue<Routine> waiting = new ArrayDeque<>();
  private boolean warming;

  private Kernels serving(Routine routine) {
    Kernels kernels = serving[routine.ordinal()];
    return kernels != null ? kernels : request(routine);
  }

  private synchronized Kernels request(Routine routine) {
    if (serving[routine.ordinal()] == null) {
      serving[routine.ordinal()] = KernelSet.PLAIN;
      waiting.add(routine);
      if (!warming) {
        warming = true;
        Thread thread = new Thread(this::warmAll, "tiepoint-warm-up");
        thread.setDaemon(true);
        thread.start();
      }
    }
    return KernelSet.PLAIN;
  }

  private synchronized @Nullable Routine nextWaiting() {
    warming = !waiting.isEmpty();
    return waiting.poll();
  }

  private void warmAll() {
    try {
      Thread.sleep(HEAD_START_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Kernels vector = KernelSet.loadVector();
    Exercise exercise = new Exercise();
    for (Routine routine = nextWaiting(); routine != null; routine = nextWaiting()) {
      long start = System.nanoTime();
      int wins = 0;
      while (wins < 3 && System.nanoTime() - start < PATIENCE_NANOS) {
        wins =
            exercise.time(routine, vector) < 1.5 * exercise.time(routine, KernelSet.PLAIN)
                ? wins + 1
                : 0;
      }
      serving[routine.ordinal()] = wins == 3 ? vector : KernelSet.PLAIN;
    }
  }

  /** Inputs that take every branch, so that real ones do not send compiled code back. */
  private static final class Exercise {
    private static final int ROWS = 128;

    private final float[] floats = new float[ROWS];
    private final long[] words = new long[ROWS];
    private final int[] ranks = Ids.upTo(ROWS);
    private final int[] falling = new int[ROWS];
    private final Codes queries = new Codes(5, 2 * Codes.WORD_GROUP);
    private final Panel panel = new Panel(ROWS + 1, queries.stride);
    private final int[][] scores = Panel.scores(queries.count, panel.count);

    Exercise() {
      Arrays.setAll(falling, i -> ROWS - i);
    }

    long time(Routine routine, Kernels kernels) {
      long start = System.nanoTime();
      boolean tile = routine == Routine.GRID_TILE || routine == Routine.HAMMING_TILE;
      for (int turn = 0; turn < (tile ? 4 : 64); turn++) {
        int length = turn % 4 == 0 ? 1 + turn : ROWS;
        switch (routine) {
          case FLOAT_L2 -> floats[0] = kernels.squaredL2(floats, 0, floats, 0, length);
          case FLOAT_L1 -> floats[0] = kernels.l1(floats, 0, floats, 0, length);
          case FLOAT_DOT -> floats[0] = kernels.dot(floats, 0, floats, 0, length);
          case BYTE_L2 -> words[0] = kernels.squaredL2(words, 0, words, 0, (length + 7) / 8);
          case BYTE_L1 -> words[0] = kernels.l1(words, 0, words, 0, (length + 7) / 8);
          case GRID_TILE -> kernels.gridTile(panel, queries, ranks, 0, 5 - turn / 3 * 4, scores);
          case HAMMING_TILE -> kernels.hammingTile(panel, queries, ranks, 0, 5, scores);
          case BEST_TWO -> words[0] = kernels.bestTwo(falling, length);
          case NEXT_WITHIN ->
              scores[0][0] = kernels.nextWithin(falling, turn % 7, length, turn / 2);
        }
      }
      return System.nanoTime() - start;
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
  public long bestTwo(int[] scores, int count) {
    return serving(Routine.BEST_TWO).bestTwo(scores, count);
  }

  @Override
  public int nextWithin(int[] scores, int from, int count, int limit) {
    return serving(Routine.NEXT_WITHIN).nextWithin(scores, from, count, limit);
  }
}
