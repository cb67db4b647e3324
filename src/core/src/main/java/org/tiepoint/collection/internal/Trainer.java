package org.tiepoint.collection.internal;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.tune.Tuning;

/**
 * Schedules the merges that {@link MergePolicy} finds due. A search runs them itself, or waits for
 * another search that does. While {@code train()} or background training sees to them, it scans the
 * images that have no index yet.
 *
 * <p>The store's lock guards the fields, and is never held during a merge.
 */
public final class Trainer {
  private final ImageStore store;
  private final BackgroundMerges background;

  /** What searches use while no merge is due. It alone is read without the lock. */
  private volatile @Nullable Snapshot upToDate;

  private StandIns standIns = new StandIns();
  private @Nullable Snapshot withStandIns;

  /** The thread whose call is merging. */
  private @Nullable Thread merging;

  private long turnsEnded;

  /** How many calls to train or tune are under way. */
  private int requests;

  Trainer(ImageStore store) {
    this.store = store;
    this.background = new BackgroundMerges(store);
  }

  public BackgroundMerges background() {
    return background;
  }

  void outdate() {
    upToDate = null;
    withStandIns = null;
  }

  void merged(List<Segment> built) {
    standIns.dropIndexed(built);
    outdate();
  }

  void reset() {
    standIns = new StandIns();
    background.abandon();
  }

  /** Indexes every change so far, while searches on other threads go on. */
  public Snapshot trained(Workers workers) {
    Snapshot ready = upToDate;
    return ready != null ? ready : onRequest(workers, SegmentMerger::train);
  }

  /** The same, and builds anew every segment that still holds rows of a removed image. */
  public Snapshot compacted(Workers workers) {
    Snapshot ready = upToDate;
    return ready != null
            && ready.segments().stream().allMatch(segment -> segment.removed().isEmpty())
        ? ready
        : onRequest(workers, SegmentMerger::compact);
  }

  public Tuning tune(@Nullable Rows queries, DoubleConsumer progress, Workers workers) {
    Snapshot tuned = onRequest(workers, merger -> merger.tune(queries, progress));
    return requireNonNull(tuned.tuned()).tuning();
  }

  private Snapshot onRequest(Workers workers, Function<SegmentMerger, Snapshot> work) {
    Turn turn;
    synchronized (store) {
      requests++;
      while (isAnotherMerging()) {
        awaitOneMerge();
      }
      turn = new Turn();
    }
    try {
      return turn.run(workers, work);
    } finally {
      synchronized (store) {
        requests--;
      }
    }
  }

  /** A snapshot with every change so far. */
  public Snapshot searchable(Workers workers) {
    Snapshot ready = upToDate;
    if (ready != null) {
      return ready;
    }
    Turn turn = null;
    Runnable startMerge = null;
    synchronized (store) {
      ready = withoutMerging();
      while (ready == null && isAnotherMerging()) {
        awaitOneMerge();
        ready = withoutMerging();
      }
      if (ready == null) {
        turn = new Turn();
      } else if (isIdle() && upToDate == null) {
        startMerge = background.nextOffer();
      }
    }
    if (startMerge != null) {
      startMerge.run();
    }
    return ready != null ? ready : requireNonNull(turn).run(workers, SegmentMerger::train);
  }

  /** Returns null if this search should merge, or wait for the search that does. */
  private @Nullable Snapshot withoutMerging() {
    if (upToDate != null) {
      return upToDate;
    }
    Snapshot state = store.state();
    if (MergePolicy.next(state, List.of()) == null) {
      upToDate = state;
      return state;
    } else if (!background.isOn() && requests == 0) {
      return null;
    } else if (withStandIns == null) {
      withStandIns = standIns.complete(state);
    }
    return withStandIns;
  }

  /** Whether no call is merging or about to, so that a merge in the background is of use. */
  boolean isIdle() {
    return merging == null && requests == 0;
  }

  /** A thread may come again from within its own merge, through a progress callback. */
  private boolean isAnotherMerging() {
    return merging != null && !merging.equals(Thread.currentThread());
  }

  /** An interrupted caller still gets its matches, and keeps its flag. */
  private void awaitOneMerge() {
    boolean interrupted = false;
    for (long turn = turnsEnded; turn == turnsEnded; ) {
      try {
        store.wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** One call's turn to merge: taken under the lock, and then run outside it. */
  private final class Turn {
    private final Snapshot state = store.state();
    private final int epoch = store.epoch();
    private final @Nullable Thread outer = merging;

    Turn() {
      merging = Thread.currentThread();
      // Waiting for them could take for ever, on an executor that is busy or closed.
      background.abandon();
    }

    Snapshot run(Workers workers, Function<SegmentMerger, Snapshot> work) {
      try {
        SegmentMerger merger = new SegmentMerger(state, workers);
        Snapshot trained = work.apply(merger);
        store.commit(epoch, merger);
        return trained;
      } finally {
        synchronized (store) {
          merging = outer;
          turnsEnded++;
          store.notifyAll();
        }
      }
    }
  }
}
