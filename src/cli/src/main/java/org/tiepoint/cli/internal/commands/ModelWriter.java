package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.tiepoint.cli.internal.WriterLock;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.inputs.InputFolder;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.internal.Internals;
import org.tiepoint.model.Model;

/** Saves models, one writer at a time. */
final class ModelWriter {
  private ModelWriter() {}

  /** Saves a trained matcher, and says so if that replaces a file. */
  static void save(Library library, Path file, Report report) {
    boolean replaces = Files.exists(file);
    alone(file, report, () -> write(library, file));
    if (replaces) {
      report.notice("Replaced the earlier " + file);
    }
  }

  /** Loads, changes and saves a model with no other writer between, and reports what it holds. */
  static void change(
      Path file, Path out, Threads threads, Report report, Consumer<Library> change) {
    if (Files.notExists(file)) {
      throw Internals.failure(
          "read", file, new IOException("no such file; 'tiepoint index' makes a model"));
    }
    boolean replacesAnother = Files.exists(out) && !InputFolder.sameAs(file).test(out);
    if (!out.equals(file)) {
      Outputs.checkModel(out, List.of());
    }
    alone(
        out,
        report,
        () -> {
          Library library = new Library(threads.limit(Model.loadModel(file)), file);
          Outputs.check(out, Outputs.Kind.MODEL, List.of());
          change.accept(library);
          Progress.during("Building", library.matcher::train);
          write(library, out);
          ModelInfoCommand.summarise(out, library, report);
        });
    if (replacesAnother) {
      report.notice("Replaced the earlier " + out);
    }
  }

  /** Saving replaces the model's file, so the lock is on another one beside it. */
  @SuppressWarnings("try")
  private static void alone(Path model, Report report, Runnable work) {
    try {
      Path real = Files.exists(model) ? model.toRealPath() : model.toAbsolutePath();
      // The name is a hash, as the model's own may be as long as names can be.
      String name = ".tiepoint-%08x.lock".formatted(String.valueOf(real.getFileName()).hashCode());
      try (WriterLock unused =
          WriterLock.acquire(
              requireNonNull(real.getParent()),
              name,
              () -> report.notice("Waiting for another run that is changing " + model))) {
        work.run();
      }
    } catch (IOException e) {
      throw Internals.failure("write", model, e);
    }
  }

  private static void write(Library library, Path file) {
    library.prepareFor(file);
    Progress.during("Saving", () -> Shutdown.guard(() -> Model.saveModel(library.matcher, file)));
  }
}
