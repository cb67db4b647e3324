package org.tiepoint.cli.internal.library;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.inputs.Source;

/**
 * The file that an image came from.
 *
 * @param place where it was when the model was saved. A URI keeps a name that is not UTF-8
 * @param stamp its size and times, which spare reading a file that nobody has touched
 * @param sha256 of its content
 */
public record FileRecord(URI place, String stamp, String sha256) {
  /** Returns nothing for a file that cannot be read, of which its reader will tell. */
  public static Optional<FileRecord> of(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      String stamp = stamp(file);
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
      return Optional.of(
          new FileRecord(placeOf(file).toUri(), stamp, HexFormat.of().formatHex(digest.digest())));
    } catch (IOException e) {
      return Optional.empty();
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }

  /** Records are taken before the files are read, so that a change in between is noticed later. */
  public static Map<Source, FileRecord> ofAll(List<Source> sources) {
    Map<Source, FileRecord> records = new HashMap<>();
    try (Progress progress = Progress.of("Hashing", sources.size())) {
      for (Source source : sources) {
        of(source.file()).ifPresent(record -> records.put(source, record));
        progress.step();
      }
    }
    return records;
  }

  /** An editor may keep the time of modification, but cannot keep that of the change. */
  private static String stamp(Path file) throws IOException {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    String wanted = unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime";
    return new TreeMap<>(Files.readAttributes(file, wanted)).values().toString();
  }

  /** The one path of a file, however its folder is reached. The file need not exist. */
  public static Path placeOf(Path file) {
    Path absolute = file.toAbsolutePath();
    Path folder = absolute.getParent();
    if (folder == null) {
      return absolute;
    }
    return folderOf(folder).resolve(absolute.getFileName()).normalize();
  }

  /** The one path of a folder, which need not exist. */
  public static Path folderOf(Path folder) {
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      return placeOf(folder);
    }
  }

  Path path() {
    return Path.of(place);
  }

  FileRecord movedTo(Path file) {
    return new FileRecord(file.toUri(), stamp, sha256);
  }

  /** The record of a file that has this content, or nothing if it has another. */
  Optional<FileRecord> foundAt(Path file) {
    try {
      if (stamp.equals(stamp(file))) {
        return Optional.of(movedTo(file));
      }
      return of(file).filter(found -> found.sha256.equals(sha256));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
