package org.tiepoint.cli.internal.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/** Refuses a bad place for a result before the long work, not after it. */
public final class Outputs {
  private Outputs() {}

  public static void check(@Nullable Path file, List<Path> inputs) {
    if (file == null) {
      return;
    }
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      } else if (folder == null || !Files.isDirectory(folder)) {
        throw new IOException("its folder does not exist");
      } else if (!Files.exists(file) && !Files.isWritable(folder)) {
        throw new IOException("its folder is read-only");
      }
      for (Path input : Files.exists(file) ? inputs : List.<Path>of()) {
        if (Files.exists(input) && Files.isSameFile(file, input)) {
          throw new IOException("it is also an input");
        }
      }
    } catch (IOException e) {
      throw Internals.failure("write", file, e);
    }
  }

  /** A forgotten name, as in {@code --out *.jpg}, must not cost the first photograph. */
  static void checkModel(@Nullable Path file, List<Path> inputs) {
    check(file, inputs);
    if (file != null
        && (Images.isImage(file)
            || Images.isForeign(file)
            || DescriptorFiles.isDescriptorFile(file))) {
      throw Internals.failure(
          "write", file, new IOException("that name is not for a model; end it in .tpm"));
    }
  }

  /** Saves a trained matcher, and says so if that replaces a file. */
  static void saveModel(Matcher matcher, Path file, Report report) {
    boolean replaces = Files.exists(file);
    Progress.during("Saving", () -> Shutdown.guard(() -> Model.saveModel(matcher, file)));
    if (replaces) {
      report.notice("Replaced the earlier " + file);
    }
  }
}
