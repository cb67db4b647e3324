package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.FolderOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.cli.internal.library.Detection;
import org.tiepoint.cli.internal.library.FileRecord;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.cli.internal.library.SyncPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A model kept equal to its folder. */
@Command(
    name = "sync",
    description =
        "Make a model equal a folder: detect new and changed files, follow renames, and drop what"
            + " is gone.")
final class ModelSyncCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A .tpm file.")
  Path model = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FOLDER",
      description = "The library's folder, or each of them.")
  List<Path> paths = new ArrayList<>();

  @Mixin ChangedModel changed = new ChangedModel();

  @Mixin FolderOptions folders = new FolderOptions();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  @Override
  public void run() {
    for (Path folder : paths) {
      if (!Files.isDirectory(folder)) {
        throw new IllegalArgumentException(
            folder
                + (Files.exists(folder)
                    ? " is not a folder"
                    : " does not exist; is its disk mounted?"));
      }
    }
    List.of("added", "replaced", "renamed", "removed", "skipped").forEach(report.json::putArray);
    ModelWriter.change(model, changed.fileFor(model), threads, report, this::sync);
    report.print();
  }

  private void sync(Library library) {
    List<Path> roots = paths.stream().map(FileRecord::folderOf).toList();
    library.detection().ifPresent(detection -> detection.complete(inputs));
    folders.recursive |=
        library.detection().filter(Detection::recursive).isPresent()
            || reachesBelow(library.byFile().keySet(), roots);
    SyncPlan plan = new SyncPlan(library, roots, folders.expand(paths, inputs, report));
    for (SyncPlan.Kept kept : plan.unchanged) {
      library.setFile(kept.image(), kept.file(), library.name(kept.image()));
    }
    for (SyncPlan.Kept kept : plan.renamed) {
      library.setFile(kept.image(), kept.file(), kept.source().file().toString());
      tell("renamed", "Renamed      ", library, kept.image());
    }
    detect(library, plan);
    if (plan.gone.size() == library.images().size()) {
      throw new IllegalArgumentException(paths.get(0) + " holds no file that can be read");
    }
    for (int image : plan.gone) {
      tell("removed", "Removed      ", library, image);
      library.matcher.remove(image);
    }
    report.line("Unchanged    %,d", plan.unchanged.size());
    report.json.put("unchanged", plan.unchanged.size());
  }

  private static boolean reachesBelow(Set<Path> files, List<Path> roots) {
    return files.stream()
        .anyMatch(
            file -> !roots.contains(file.getParent()) && roots.stream().anyMatch(file::startsWith));
  }

  private void detect(Library library, SyncPlan plan) {
    List<Source> sources = List.copyOf(plan.toDetect.keySet());
    StoredKind kind = new StoredKind(model, library);
    kind.configureToStore(inputs, sources);
    FeatureReader reader = inputs.reader(threads, report);
    for (View view : reader.readAny(sources)) {
      int image =
          library.add(
              kind.conform(view), requireNonNull(plan.toDetect.get(view.source())).orElse(null));
      Integer earlier = plan.outdated.get(view.source());
      if (earlier == null) {
        tell("added", "Added        ", library, image);
      } else {
        library.matcher.remove(earlier);
        tell("replaced", "Replaced     ", library, image);
      }
    }
    reader.skipped().forEach(report.json.withArray("skipped")::add);
  }

  private void tell(String key, String label, Library library, int image) {
    report.json.withArray(key).addObject().put("image", image).put("name", library.name(image));
    report.line(label + library.name(image));
  }
}
