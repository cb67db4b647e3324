package org.tiepoint.match.internal.collection;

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

  BackgroundMerges(ImageStore store) {
    this.store = store;
  }

  /** Null turns them off; those under way still finish. */
  public void runOn(@Nullable Executor newExecutor) {
    synchronized (store) {
      executor = newExecutor;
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
  }

  /**
   * Claims the next merge that is due, if any, and returns what starts it, to be run outside the
   * lock. A merge that failed is reported here, once, and tried again the next time.
   */
  @Nullable Runnable claimNext() {
    Throwable thrown = failure;
    if (thrown != null) {
      failure = null;
      throw new IllegalStateException("training in the background failed: " + thrown, thrown);
    }
    Executor on = executor;
    Snapshot state = store.state();
    Merge merge = on == null ? null : MergePolicy.next(state, running);
    if (on == null || merge == null) {
      return null;
    }
    List<Merge> claims = running;
    int epoch = store.epoch();
    claims.add(merge);
    Runnable task = () -> run(merge, state, epoch, claims);
    return () -> {
      try {
        on.execute(task);
      } catch (RejectedExecutionException e) {
        // As with helpers for a search, a closed executor costs only time.
        task.run();
      } catch (RuntimeException | Error e) {
        release(merge, claims, null);
        throw e;
      }
    };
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
      release(merge, claims, e);
    }
  }

  private void release(Merge merge, List<Merge> claims, @Nullable Throwable cause) {
    synchronized (store) {
      if (claims.remove(merge)) {
        failure = cause;
      }
    }
  }
}
