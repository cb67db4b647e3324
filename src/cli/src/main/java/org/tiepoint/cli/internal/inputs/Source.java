package org.tiepoint.cli.internal.inputs;

import java.nio.file.Path;
import java.util.List;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Images;

/**
 * A file to read.
 *
 * @param name as COLMAP names it: the path below its folder, with forward slashes
 * @param optional found in a folder, and so skipped if it is bad; a file asked for by name is not
 */
public record Source(Path file, String name, boolean optional) {
  /** A file that was asked for by name. */
  public static Source of(Path file) {
    return new Source(file, Folders.name(file), false);
  }

  /** Whether any of these is an image in a format that is read. */
  public static boolean anyImage(List<Source> sources) {
    return sources.stream()
        .anyMatch(source -> !source.holdsDescriptors() && !Images.isForeign(source.file));
  }

  public boolean holdsDescriptors() {
    return DescriptorFiles.isDescriptorFile(file);
  }
}
