package org.tiepoint.cli.internal.inputs;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.FileKind;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Images;

/**
 * The inputs in a folder: folder by folder, in natural order. Whatever else it holds is told of,
 * except what is hidden.
 */
public final class InputFolder {
  private final Path root;
  private final boolean recursive;
  private final Predicate<Path> ignored;
  private final Report report;
  private final List<Path> files = new ArrayList<>();
  private final List<String> unentered = new ArrayList<>();

  /**
   * @param ignored files and folders that the command itself reads or writes for another purpose
   */
  public InputFolder(Path root, boolean recursive, Predicate<Path> ignored, Report report) {
    this.root = root;
    this.recursive = recursive;
    this.ignored = ignored;
    this.report = report;
    enter(root);
    files.sort(Comparator.comparing(file -> file.resolveSibling("")));
  }

  /** Tests for one file or folder, by whatever path it is reached. */
  public static Predicate<Path> sameAs(@Nullable Path other) {
    return entry -> {
      try {
        return other != null && Files.isSameFile(entry, other);
      } catch (IOException e) {
        return false;
      }
    };
  }

  private void enter(Path folder) {
    for (Path entry : Folders.list(folder, ignored.negate())) {
      if (Files.isRegularFile(entry) || !Files.exists(entry)) {
        files.add(entry);
      } else if (!Files.isDirectory(entry)) {
        report.notice("Left out " + entry + ": it is not a regular file");
      } else if (!recursive) {
        unentered.add(Folders.name(entry));
      } else if (Files.isSymbolicLink(entry)) {
        report.notice("Left out " + entry + ": links to folders are not followed");
      } else {
        enterOrSkip(entry);
      }
    }
  }

  private void enterOrSkip(Path folder) {
    try {
      enter(folder);
    } catch (UncheckedIOException e) {
      report.notice("Left out a folder: " + e.getMessage());
    }
  }

  /** With those in formats that are not read, so that each is reported when its turn comes. */
  public List<Source> images() {
    return take(Images::isImage);
  }

  /** The images or, if there are none, the descriptor files. */
  List<Source> imagesOrDescriptors() {
    return files.stream().anyMatch(Images::isImage)
        ? images()
        : take(DescriptorFiles::isDescriptorFile);
  }

  private List<Source> take(Predicate<Path> wanted) {
    List<Source> sources = new ArrayList<>();
    Map<String, Integer> others = new TreeMap<>();
    for (Path file : files) {
      if (wanted.test(file) || Images.isForeign(file)) {
        String name = root.relativize(file).toString().replace(File.separatorChar, '/');
        sources.add(new Source(file, name, true));
      } else if (!reportIfPicture(file)) {
        String extension = Folders.extension(file);
        others.merge(extension.isEmpty() ? "without extension" : "." + extension, 1, Integer::sum);
      }
    }
    if (!others.isEmpty()) {
      report.notice(
          others.entrySet().stream()
              .map(kind -> kind.getValue() + " " + kind.getKey())
              .collect(Collectors.joining(", ", "Left out other files in " + root + ": ", "")));
    }
    if (!unentered.isEmpty()) {
      report.notice(
          "Left out the subfolders of %s, which --recursive reads: %s%s"
              .formatted(
                  root,
                  String.join(", ", unentered.subList(0, Math.min(5, unentered.size()))),
                  unentered.size() > 5 ? " and " + (unentered.size() - 5) + " more" : ""));
    }
    return sources;
  }

  private boolean reportIfPicture(Path file) {
    try {
      FileKind kind = FileKind.of(file);
      if (kind.use != FileKind.Use.OTHER) {
        report.notice(
            "Left out %s: it is %s, %s"
                .formatted(
                    file,
                    kind,
                    kind.use == FileKind.Use.DECODED
                        ? "but not named as one"
                        : "which is not read"));
      }
      return kind.use != FileKind.Use.OTHER;
    } catch (IOException e) {
      return false;
    }
  }
}
