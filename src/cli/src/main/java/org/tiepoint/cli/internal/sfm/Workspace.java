package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

/**
 * The sole use of an output folder, with a hidden folder in it for unfinished files. Those are to
 * be made in {@linkplain Shutdown#guard guarded} steps. The claim is a lock, so a run that was
 * killed holds up no other, and the next one clears away its files.
 */
final class Workspace implements AutoCloseable {
  final Path scratch;
  private final Path lockFile;
  private final Runnable cleanUp = this::release;
  private @Nullable FileChannel lock;

  Workspace(Path folder) throws IOException {
    scratch = folder.resolve(".tiepoint-unfinished");
    lockFile = folder.resolve(".tiepoint-lock");
    Shutdown.guard(() -> claim(folder));
  }

  private void claim(Path folder) throws IOException {
    Files.createDirectories(folder);
    FileChannel channel =
        FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    // A run that ends deletes the file, and a lock on that one would keep nobody out.
    if (!locks(channel) || !Files.exists(lockFile)) {
      channel.close();
      throw new IOException("another run of tiepoint pairs is writing there");
    }
    lock = channel;
    Shutdown.addCleanUp(cleanUp);
    deleteScratch();
    Files.createDirectory(scratch);
  }

  private static boolean locks(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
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
    FileChannel held = lock;
    try (held) {
      deleteScratch();
      Files.deleteIfExists(lockFile);
    } catch (IOException e) {
      throw Internals.failure("delete", scratch, e);
    }
  }

  private void deleteScratch() throws IOException {
    if (Files.exists(scratch)) {
      try (Stream<Path> files = Files.walk(scratch)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
