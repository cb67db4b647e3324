package org.tiepoint.cli.internal;

import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. It appears only once the work has proved to be long. */
public final class Progress implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int WIDTH = 79;

  private final String task;
  private final long total;
  private final long started = System.nanoTime();
  private long done;
  private @Nullable ProgressBar bar;

  private Progress(String task, long total) {
    this.task = task;
    this.total = total;
  }

  /** Starts a task of so many steps. */
  public static Progress of(String task, long total) {
    return new Progress(task, total);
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
    } else if (done < total) {
      Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
      if (elapsed.compareTo(PATIENCE) > 0) {
        bar =
            new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .startsFrom(done, elapsed)
                .setStyle(ProgressBarStyle.ASCII)
                .setConsumer(new Line())
                .build();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
    }
  }

  /** Redraws one line. The library's own console probes the terminal, and warns without one. */
  private static final class Line implements ProgressBarConsumer {
    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public void accept(String line) {
      System.err.print("\r" + line);
    }

    @Override
    public void close() {
      System.err.println();
    }
  }
}
