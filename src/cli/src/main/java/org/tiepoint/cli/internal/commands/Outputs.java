package org.tiepoint.cli.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.FileKind;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.internal.Internals;

/**
 * Refuses a bad place for a result before the long work, not after it. A result replaces only an
 * earlier one of its kind, and never an input or a read-only file.
 */
public final class Outputs {
  /** What a result is, with a pattern for the start of those that are text. */
  public enum Kind {
    MODEL("a model", ""),
    DATABASE("a COLMAP database", ""),
    PICTURE("a picture", ""),
    MATCH_ARRAY(
        "a table of matches",
        "(?s).{10}\\{'descr': '<f8', 'fortran_order': False, 'shape': \\(\\d+, 8\\)"),
    MATCH_TABLE("a table of matches", "(?s).{0,20}index1|\\s*\\[\\s*]\\s*\\z"),
    PAIR_LIST("a list of pairs", "(#.*\\R){0,9}(?=\\S*[./\\d])\\S++ \\S++\\R"),
    FEATURE_LIST("a list of features", "\\d+ 128\\R"),
    IMAGE_LIST("a list of images", "\\S+\\.\\w+\\R");

    private static final int START = 1 << 14;

    private final String description;
    private final String start;

    Kind(String description, String start) {
      this.description = description;
      this.start = start;
    }

    private boolean isOf(Path file) throws IOException {
      try (InputStream in = Files.newInputStream(file)) {
        byte[] bytes = in.readNBytes(START);
        FileKind found = FileKind.of(bytes);
        return switch (this) {
          case MODEL -> found == FileKind.MODEL;
          case DATABASE -> found == FileKind.SQLITE && new String(bytes, UTF_8).contains("images");
          case PICTURE -> found.use == FileKind.Use.DECODED;
          default -> Pattern.compile(start).matcher(new String(bytes, UTF_8)).lookingAt();
        };
      }
    }
  }

  private Outputs() {}

  /** Checks the place for a picture or a table of matches, whichever its name is for. */
  public static void check(@Nullable Path file, List<Path> inputs) {
    if (file != null) {
      Kind table = Folders.extension(file).equals("npy") ? Kind.MATCH_ARRAY : Kind.MATCH_TABLE;
      check(file, MatchListing.isTable(file) ? table : Kind.PICTURE, inputs);
    }
  }

  public static void check(@Nullable Path file, Kind kind, List<Path> inputs) {
    if (file == null) {
      return;
    }
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      } else if (folder == null || !Files.isDirectory(folder)) {
        throw new IOException("its folder does not exist");
      } else if (Files.exists(file)) {
        checkReplaceable(file, kind, inputs);
      } else if (!Files.isWritable(folder)) {
        throw new IOException("its folder is read-only");
      }
    } catch (IOException e) {
      throw Internals.failure("write", file, e);
    }
  }

  private static void checkReplaceable(Path file, Kind kind, List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      if (Files.exists(input) && Files.isSameFile(file, input)) {
        throw new IOException("it is also an input");
      }
    }
    Internals.checkReplaceable(file);
    if (Files.size(file) > 0 && !kind.isOf(file)) {
      FileKind found = FileKind.of(file);
      throw new IOException(
          "it exists and is %snot %s; choose another name, or delete it"
              .formatted(found == FileKind.UNKNOWN ? "" : found + ", ", kind.description));
    }
  }

  static void checkPicture(@Nullable Path file, List<Path> inputs) {
    if (file != null && !Files.isDirectory(file) && !Images.isWritable(file)) {
      throw Internals.failure("write", file, new IOException("use a name ending in .png or .jpg"));
    }
    check(file, Kind.PICTURE, inputs);
  }

  static void checkModel(@Nullable Path file, List<Path> inputs) {
    if (file != null
        && (Images.isImage(file)
            || Images.isForeign(file)
            || DescriptorFiles.isDescriptorFile(file))) {
      throw Internals.failure(
          "write", file, new IOException("that name is not for a model; end it in .tpm"));
    }
    check(file, Kind.MODEL, inputs);
  }
}
