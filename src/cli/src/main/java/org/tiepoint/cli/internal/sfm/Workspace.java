package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.tiepoint.cli.internal.WriterLock;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

/**
 * The sole use of an output folder, with a hidden folder in it for unfinished files. Those are to
 * be made in {@linkplain Shutdown#guard guarded} steps. Those of a run that was killed are cleared
 * away by the next.
 */
final class Workspace implements AutoCloseable {
  final Path scratch;
  private final WriterLock lock;

  Workspace(Path folder) throws IOException {
    scratch = folder.resolve(".tiepoint-unfinished");
    lock =
        WriterLock.acquire(
            Files.createDirectories(folder),
            ".tiepoint-lock",
            () -> {
              throw new IOException("another run of tiepoint pairs is writing there");
            });
    lock.finishWith(this::deleteScratch);
    try {
      Shutdown.guard(
          () -> {
            deleteScratch();
            Files.createDirectory(scratch);
          });
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public void close() {
    lock.close();
  }

  private void deleteScratch() {
    if (Files.exists(scratch)) {
      try (Stream<Path> files = Files.walk(scratch)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw Internals.failure("delete", scratch, e);
      }
    }
  }
}
