package org.tiepoint.data.internal.io;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.UUID;

/** Replaces a file all at once, so that a kill or a full disk leaves the old one whole. */
public final class AtomicFile {
  /** Produces the new content. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  public static void write(Path file, Content content) {
    try {
      replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
    } catch (IOException e) {
      throw failure("write", file, e);
    } catch (UncheckedIOException e) {
      throw failure("write", file, requireNonNull(e.getCause()));
    }
  }

  /** A rename would replace a read-only file, and the superuser may write any, so this looks. */
  public static void checkReplaceable(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    } else if (!Files.isWritable(file)
        || (hasModes(file)
            && !Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE))) {
      throw new IOException("it is read-only");
    }
  }

  private static boolean hasModes(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static void replace(Path target, Content content) throws IOException {
    if (Files.exists(target)) {
      checkReplaceable(target);
    }
    Path temporary = target.resolveSibling(".tiepoint-" + UUID.randomUUID() + ".tmp");
    try {
      try (FileChannel channel =
          FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        if (Files.exists(target) && hasModes(target)) {
          Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
        }
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(true);
      }
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Words the cause, since the JDK's message is often just the path. */
  public static UncheckedIOException failure(String verb, Object file, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "no such file or folder"
            : cause instanceof AccessDeniedException
                ? "permission denied"
                : requireNonNullElse(cause.getMessage(), cause.toString());
    return new UncheckedIOException("cannot " + verb + " " + file + ": " + reason, cause);
  }
}
