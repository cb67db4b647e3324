package org.tiepoint.cli.internal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

/**
 * The sole right to write a model or an output folder. It is a lock on a hidden file, which its
 * holder deletes at the end. The system frees the lock of a run that was killed, so a file that is
 * left over holds up nobody.
 */
public final class WriterLock implements AutoCloseable {
  /** Called before waiting for another writer. It may throw, to give up instead. */
  public interface Waiting {
    void begin() throws IOException;
  }

  /** A file lock belongs to the whole process, so its threads take turns by these. */
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

  private final Path file;
  private final Semaphore turn;
  private final FileChannel locked;

  /** Closing any channel of a file would free the lock, so this one stays open as long. */
  private final FileChannel reopened;

  private final Runnable cleanUp = this::release;
  private Runnable lastStep = () -> {};
  private boolean released;

  private WriterLock(Path file, Semaphore turn, FileChannel locked, FileChannel reopened) {
    this.file = file;
    this.turn = turn;
    this.locked = locked;
    this.reopened = reopened;
  }

  /** Takes the lock of this name in an existing folder. */
  public static WriterLock acquire(Path folder, String name, Waiting waiting) throws IOException {
    Path file = folder.toRealPath().resolve(name);
    Semaphore turn = TURNS.computeIfAbsent(file, unused -> new Semaphore(1));
    if (!turn.tryAcquire()) {
      waiting.begin();
      turn.acquireUninterruptibly();
    }
    WriterLock lock = null;
    try {
      while (lock == null) {
        lock = attempt(file, turn, waiting);
      }
      Shutdown.addCleanUp(lock.cleanUp);
      return lock;
    } finally {
      if (lock == null) {
        turn.release();
      }
    }
  }

  /** Returns null if the last holder has deleted the file, whose lock then keeps nobody out. */
  private static @Nullable WriterLock attempt(Path file, Semaphore turn, Waiting waiting)
      throws IOException {
    FileChannel locked = open(file);
    WriterLock lock = null;
    try {
      if (locked.tryLock() == null) {
        waiting.begin();
        locked.lock();
      }
      FileChannel reopened = reopenIfSame(file);
      lock = reopened == null ? null : new WriterLock(file, turn, locked, reopened);
      return lock;
    } finally {
      if (lock == null) {
        locked.close();
      }
    }
  }

  /** Java refuses a second lock on a file that it has locked, and so tells that it is the same. */
  private static @Nullable FileChannel reopenIfSame(Path file) throws IOException {
    FileChannel again = open(file);
    try {
      again.tryLock();
    } catch (OverlappingFileLockException same) {
      return again;
    }
    again.close();
    return null;
  }

  private static FileChannel open(Path file) throws IOException {
    return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  /** Has this run just before the lock is given up, also on Ctrl-C. */
  public void finishWith(Runnable step) {
    lastStep = step;
  }

  @Override
  public void close() {
    Shutdown.guard(
        () -> {
          Shutdown.removeCleanUp(cleanUp);
          release();
        });
  }

  private void release() {
    if (released) {
      return;
    }
    released = true;
    try (locked;
        reopened) {
      lastStep.run();
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw Internals.failure("delete", file, e);
    } finally {
      turn.release();
    }
  }
}
