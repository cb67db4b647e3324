package org.tiepoint.cli.internal.console;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. It appears only once the work has proved to be long. */
public final class Progress implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int WIDTH = 79;
  private static final long UNKNOWN = -1;
  private static final Line LINE = new Line();

  private final String task;
  private final long total;
  private final Timer timer = new Timer("tiepoint-progress", true);
  private long done;
  private boolean closed;
  private @Nullable ProgressBar bar;

  private Progress(String task, long total) {
    this.task = task;
    this.total = total;
  }

  /** Starts a task of so many steps. */
  public static Progress of(String task, long total) {
    Progress progress = new Progress(task, total);
    progress.timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            progress.show();
          }
        },
        PATIENCE.toMillis());
    return progress;
  }

  /** Does work that has no steps to count, and shows the time that it has taken. */
  public static void during(String task, Runnable work) {
    Progress progress = of(task, UNKNOWN);
    try (progress) {
      work.run();
    }
  }

  /** Counts one step. Safe from any thread. */
  public synchronized void step() {
    stepTo(done + 1);
  }

  /** Sets the number of finished steps. */
  public synchronized void stepTo(long steps) {
    done = steps;
    if (bar != null) {
      bar.stepTo(done);
    }
  }

  private synchronized void show() {
    if (!closed) {
      ProgressBarBuilder builder =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .startsFrom(done, PATIENCE)
              .setStyle(ProgressBarStyle.ASCII)
              .continuousUpdate()
              .setConsumer(LINE);
      bar = (total == UNKNOWN ? builder.hideEta() : builder).build();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    if (bar != null) {
      bar.close();
    }
  }

  /** Lets other text start on a line of its own. */
  static void endLine() {
    LINE.close();
  }

  /** Redraws one line. The library's own console probes the terminal, and warns without one. */
  private static final class Line implements ProgressBarConsumer {
    private boolean begun;

    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public synchronized void accept(String line) {
      System.err.print("\r" + line);
      begun = true;
    }

    @Override
    public synchronized void close() {
      if (begun) {
        System.err.println();
      }
      begun = false;
    }
  }
}
