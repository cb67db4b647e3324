package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.FolderOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.cli.internal.library.FileRecord;
import org.tiepoint.cli.internal.library.Library;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** More images for a model. */
@Command(
    name = "add",
    description = "Add images or descriptor files. A file that is stored already is replaced.")
final class ModelAddCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A .tpm file.")
  Path model = Path.of("");

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "INPUT", description = Inputs.HELP)
  List<Path> paths = new ArrayList<>();

  @Mixin ChangedModel changed = new ChangedModel();

  @Mixin FolderOptions folders = new FolderOptions();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  @Override
  public void run() {
    ModelWriter.change(model, changed.fileFor(model), threads, report, this::add);
    report.print();
  }

  private void add(Library library) {
    // The model's mask may lie among the images, and is not one of them.
    library.detection().ifPresent(detection -> detection.complete(inputs));
    List<Source> sources = folders.expand(paths, inputs, report);
    StoredKind kind = new StoredKind(model, library);
    kind.configureToStore(inputs, sources);
    Map<Path, List<Integer>> stored = library.byFile();
    Map<Source, FileRecord> files = FileRecord.ofAll(sources);
    FeatureReader reader = inputs.reader(threads, report);
    ArrayNode added = report.json.putArray("added");
    for (View view : reader.readAll(sources)) {
      int number = library.add(kind.conform(view), files.get(view.source()));
      String name = library.name(number);
      List<Integer> earlier = stored.put(FileRecord.placeOf(view.source().file()), List.of(number));
      if (earlier != null) {
        earlier.forEach(library.matcher::remove);
      }
      added.addObject().put("image", number).put("name", name).put("replaced", earlier != null);
      report.line((earlier == null ? "Added        " : "Replaced     ") + name);
    }
    reader.skipped().forEach(report.json.putArray("skipped")::add);
  }
}
