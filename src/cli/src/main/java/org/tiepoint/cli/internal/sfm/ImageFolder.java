package org.tiepoint.cli.internal.sfm;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.tiepoint.cli.internal.Images;
import org.tiepoint.internal.Internals;

/** Names images as COLMAP does: by their path below a folder, with forward slashes. */
final class ImageFolder {
  private ImageFolder() {}

  /** Folder by folder in natural order, without hidden files and earlier results. */
  static List<String> names(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder");
    }
    List<String> names = new ArrayList<>();
    try {
      Path root = folder.toRealPath();
      for (Path subfolder : subfolders(root)) {
        Images.list(subfolder).stream()
            .filter(image -> !isResult(image))
            .forEach(
                image ->
                    names.add(root.relativize(image).toString().replace(File.separatorChar, '/')));
      }
    } catch (IOException e) {
      throw Internals.failure("list", folder, e);
    }
    return names;
  }

  private static SortedSet<Path> subfolders(Path root) throws IOException {
    SortedSet<Path> folders = new TreeSet<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (!folder.equals(root) && (name(folder).startsWith(".") || isResult(folder))) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            folders.add(folder);
            return FileVisitResult.CONTINUE;
          }
        });
    return folders;
  }

  private static boolean isResult(Path entry) {
    return Set.of(ImportFolder.PICTURE, ImportFolder.RENAMED).contains(name(entry))
        && Files.exists(entry.resolveSibling(ImportFolder.IMAGE_LIST));
  }

  private static String name(Path entry) {
    return String.valueOf(entry.getFileName());
  }
}
