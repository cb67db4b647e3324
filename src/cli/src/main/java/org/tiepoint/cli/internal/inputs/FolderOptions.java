package org.tiepoint.cli.internal.inputs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tiepoint.cli.internal.console.Report;
import picocli.CommandLine.Option;

/** The option of the commands that take folders in place of files. */
public final class FolderOptions {
  @Option(names = "--recursive", description = "Read the subfolders of a folder too.")
  public boolean recursive;

  /** A folder stands for its images or, if it has none, for its descriptor files. */
  public List<Source> expand(List<Path> paths, Inputs inputs, Report report) {
    List<Source> sources = new ArrayList<>();
    for (Path path : paths) {
      List<Source> found =
          Files.isDirectory(path)
              ? new InputFolder(path, recursive, InputFolder.sameAs(inputs.images.mask), report)
                  .imagesOrDescriptors()
              : List.of(Source.of(path));
      if (found.isEmpty()) {
        throw new IllegalArgumentException(path + " holds no images and no descriptor files");
      }
      sources.addAll(found);
    }
    return sources;
  }
}
