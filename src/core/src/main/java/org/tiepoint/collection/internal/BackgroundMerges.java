package org.tiepoint.collection.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;

/** The merges that run on an executor while searches go on. The store's lock guards the fields. */
public final class BackgroundMerges {
  /** Holds no thread between merges, and keeps no program from exiting. */
  public static final Executor OWN_THREADS =
      new Executor() {
        @Override
        public void execute(Runnable merge) {
          Thread thread = new Thread(merge, "tiepoint-training");
          thread.setDaemon(true);
          thread.start();
        }
      };

  private final ImageStore store;
  private @Nullable Executor executor;

  /** Replaced when its merges are abandoned, which is how they learn of it. */
  private List<Merge> running = new ArrayList<>();

  private @Nullable Throwable failure;

  /** How many searches have found a merge due since a task last started. */
  private long searchesWaiting;

  BackgroundMerges(ImageStore store) {
    this.store = store;
  }

  /** Null turns them off; those under way still finish. */
  public void runOn(@Nullable Executor newExecutor) {
    synchronized (store) {
      executor = newExecutor;
      searchesWaiting = 0;
    }
  }

  @Nullable Executor executor() {
    return executor;
  }

  boolean isOn() {
    return executor != null;
  }

  /** What the running merges build will be dropped. */
  void abandon() {
    running.clear();
    running = new ArrayList<>();
    failure = null;
    searchesWaiting = 0;
  }

  /**
   * Returns what hands a task to the executor, if one is needed, to be run outside the lock. A
   * merge that failed is reported here, once, and tried again the next time.
   *
   * <p>An executor may drop a task in silence. So a task claims its merge only when it starts, and
   * until then the 2nd, 4th, 8th search and so on offer another.
   */
  @Nullable Runnable nextOffer() {
    Throwable thrown = failure;
    if (thrown != null) {
      failure = null;
      throw new IllegalStateException("training in the background failed: " + thrown, thrown);
    }
    Executor on = executor;
    if (on == null
        || MergePolicy.next(store.state(), running) == null
        || Long.bitCount(++searchesWaiting) > 1) {
      return null;
    }
    return () -> {
      try {
        on.execute(this::runNext);
      } catch (RejectedExecutionException e) {
        // As with helpers for a search, a closed executor costs only time.
        runNext();
      }
    };
  }

  private void runNext() {
    Snapshot state;
    Merge merge;
    int epoch;
    List<Merge> claims;
    synchronized (store) {
      searchesWaiting = 0;
      state = store.state();
      merge = isOn() && store.trainer().isIdle() ? MergePolicy.next(state, running) : null;
      if (merge == null) {
        return;
      }
      epoch = store.epoch();
      claims = running;
      claims.add(merge);
    }
    run(merge, state, epoch, claims);
  }

  private void run(Merge merge, Snapshot state, int epoch, List<Merge> claims) {
    try {
      SegmentMerger merger = new SegmentMerger(state, Workers.SERIAL);
      merger.run(merge);
      synchronized (store) {
        if (claims.remove(merge)) {
          store.commit(epoch, merger);
        }
      }
    } catch (RuntimeException | Error e) {
      synchronized (store) {
        if (claims.remove(merge)) {
          failure = e;
        }
      }
    }
  }
}
