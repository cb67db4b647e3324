package org.tiepoint.cli.internal.commands;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.ReentrantLock;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

/**
 * Makes the writers of a model take turns. Saving replaces the model's file, so the lock is on a
 * hidden one beside it. The system frees that of a writer that was killed.
 */
final class ModelLock {
  /** File locks belong to the process, so its threads take turns by this. */
  private static final ReentrantLock THREADS = new ReentrantLock();

  private final Path file;
  private final FileChannel channel;

  private ModelLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Waits for any other writer, and keeps the next one waiting while the work runs. */
  static void holding(Path model, Report report, Runnable work) {
    THREADS.lock();
    try {
      Runnable release = acquire(model, report)::release;
      Shutdown.addCleanUp(release);
      try {
        work.run();
      } finally {
        Shutdown.guard(
            () -> {
              Shutdown.removeCleanUp(release);
              release.run();
            });
      }
    } catch (IOException e) {
      throw Internals.failure("write", model, e);
    } finally {
      THREADS.unlock();
    }
  }

  private static ModelLock acquire(Path model, Report report) throws IOException {
    Path real = Files.exists(model) ? model.toRealPath() : model;
    // By a hash, as the model's own name may be as long as names can be.
    Path file =
        real.resolveSibling(
            ".tiepoint-%08x.lock".formatted(String.valueOf(real.getFileName()).hashCode()));
    while (true) {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      boolean held = false;
      try {
        if (channel.tryLock() == null) {
          report.notice("Waiting for another run that is changing " + model);
          channel.lock();
        }
        held = channel.size() == 0;
        if (held) {
          return new ModelLock(file, channel);
        }
      } finally {
        if (!held) {
          channel.close();
        }
      }
    }
  }

  /** A lock on a deleted file keeps nobody out, so a byte tells those who wait to start again. */
  private void release() {
    boolean interrupted = Thread.interrupted();
    try (channel) {
      Files.deleteIfExists(file);
      channel.write(ByteBuffer.allocate(1));
    } catch (IOException e) {
      throw Internals.failure("delete", file, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
