package org.tiepoint.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tiepoint.internal.Internals;

/** Lists files in the same order on every machine. */
public final class Folders {
  private static final Pattern NUMBER = Pattern.compile("[0-9]+");

  /** No file system allows a longer name, and so no longer number. */
  private static final int MAX_DIGITS = 255;

  /** 2.jpg before 10.jpg. */
  public static final Comparator<String> NATURAL =
      Comparator.comparing(Folders::naturalKey).thenComparing(Comparator.naturalOrder());

  private Folders() {}

  /** The wanted entries directly in a folder, in natural order, without hidden ones. */
  public static List<Path> list(Path folder, Predicate<Path> wanted) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> !name(file).startsWith("."))
          .filter(wanted)
          .sorted(Comparator.comparing(Folders::name, NATURAL))
          .toList();
    } catch (NotDirectoryException e) {
      throw Internals.failure("list", folder, new IOException("it is not a folder", e));
    } catch (IOException e) {
      throw Internals.failure("list", folder, e);
    }
  }

  /** What follows the last dot of the name, in lower case. */
  public static String extension(Path file) {
    String name = name(file);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  private static String naturalKey(String name) {
    return NUMBER
        .matcher(name.toLowerCase(Locale.ROOT))
        .replaceAll(
            digits ->
                "0".repeat(Math.max(0, MAX_DIGITS - digits.group().length())) + digits.group());
  }

  public static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
