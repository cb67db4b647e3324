package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.FolderOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** More images for a model. */
@Command(
    name = "add",
    description = "Add images or descriptor files. One that is stored already is replaced.")
final class ModelAddCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A .tpm file.")
  Path model = Path.of("");

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "INPUT", description = Inputs.HELP)
  List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "MODEL",
      description = "Save the result here. Default: in place.")
  @Nullable Path out;

  @Mixin FolderOptions folders = new FolderOptions();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  @Override
  public void run() {
    List<Source> sources = folders.expand(paths, inputs, report);
    ModelWriter.change(
        model, requireNonNullElse(out, model), threads, report, matcher -> add(matcher, sources));
    report.print();
  }

  private void add(Matcher matcher, List<Source> sources) {
    Optional<StoredKind> kind = StoredKind.of(model, matcher);
    kind.ifPresent(stored -> stored.configure(inputs, sources));
    Map<Path, List<Integer>> numbers = new HashMap<>();
    for (StoredImage image : StoredImage.all(matcher)) {
      StoredImage.path(image.name())
          .ifPresent(
              path -> numbers.computeIfAbsent(path, p -> new ArrayList<>()).add(image.number()));
    }
    FeatureReader reader = inputs.reader(threads, report);
    ArrayNode added = report.json.putArray("added");
    for (View view : reader.readAll(sources)) {
      Features image = kind.map(stored -> stored.conform(view.features())).orElse(view.features());
      String name = image.name().orElseThrow();
      int number = matcher.add(image);
      List<Integer> earlier = numbers.put(StoredImage.path(name).orElseThrow(), List.of(number));
      if (earlier != null) {
        earlier.forEach(matcher::remove);
      }
      added.addObject().put("image", number).put("name", name).put("replaced", earlier != null);
      report.line((earlier == null ? "Added        " : "Replaced     ") + name);
    }
    reader.skipped().forEach(report.json.putArray("skipped")::add);
  }
}
