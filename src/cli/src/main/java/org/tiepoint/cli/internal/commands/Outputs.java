package org.tiepoint.cli.internal.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.inputs.InputFolder;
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

  static void checkPicture(@Nullable Path file, List<Path> inputs) {
    check(file, inputs);
    if (file != null && !Images.isWritable(file)) {
      throw Internals.failure("write", file, new IOException("use a name ending in .png or .jpg"));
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
    ModelLock.holding(file, report, () -> save(matcher, file));
    if (replaces) {
      report.notice("Replaced the earlier " + file);
    }
  }

  /** Loads, changes and saves a model with no other writer between, and reports what it holds. */
  static void changeModel(
      Path file, Path out, Threads threads, Report report, Consumer<Matcher> change) {
    if (Files.notExists(file)) {
      throw Internals.failure(
          "read", file, new IOException("no such file; 'tiepoint index' makes a model"));
    }
    boolean replacesAnother = Files.exists(out) && !InputFolder.sameAs(file).test(out);
    if (!out.equals(file)) {
      checkModel(out, List.of());
    }
    ModelLock.holding(
        out,
        report,
        () -> {
          Matcher matcher = threads.limit(Model.loadModel(file));
          change.accept(matcher);
          Progress.during("Building", matcher::train);
          save(matcher, out);
          ModelInfoCommand.summarise(out, StoredImage.all(matcher), report);
        });
    if (replacesAnother) {
      report.notice("Replaced the earlier " + out);
    }
  }

  private static void save(Matcher matcher, Path file) {
    Progress.during("Saving", () -> Shutdown.guard(() -> Model.saveModel(matcher, file)));
  }
}
