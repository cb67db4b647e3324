package org.tiepoint.cli.internal.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.FolderOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.cli.internal.library.Detection;
import org.tiepoint.cli.internal.library.FileRecord;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Images or descriptor files to a model. */
@Command(
    name = "index",
    description = "Index images or descriptor files, and save them as a model.",
    footer = {"%nExample:", "  tiepoint index test-images --out photos.tpm"})
public final class IndexCommand implements Runnable {
  @Parameters(arity = "1..*", paramLabel = "INPUT", description = Inputs.HELP)
  List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--out", "--output"},
      required = true,
      paramLabel = "MODEL",
      description = "The .tpm to write.")
  Path out = Path.of("");

  @Option(
      names = "--index",
      paramLabel = "SPEC",
      description = "Such as 'hnsw' or 'auto(precision=0.95)'. Default: chosen from the data.")
  String spec = "default";

  @Mixin FolderOptions folders = new FolderOptions();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  IndexCommand() {}

  @Override
  public void run() {
    Matcher matcher = threads.limit(WrongUsage.ifRefused(() -> Matcher.create(spec)));
    FeatureReader reader = inputs.reader(threads, report);
    List<Source> sources = folders.expand(paths, inputs, report);
    Outputs.checkModel(out, inputs.files(sources));
    long start = System.nanoTime();
    Library library = new Library(matcher, out);
    library.setDetection(Detection.of(inputs, sources, folders.recursive));
    long rows = addAll(library, reader, sources);
    double readSeconds = Report.secondsSince(start);

    start = System.nanoTime();
    if (matcher.spec().name().equals("auto")) {
      TuneCommand.tune(matcher, null);
    }
    Progress.during("Building", matcher::train);
    double buildSeconds = Report.secondsSince(start);
    ModelWriter.save(library, out, report);

    List<String> skipped = reader.skipped();
    report.line(
        "Images       %,d%s",
        matcher.imageCount(), skipped.isEmpty() ? "" : " (" + skipped.size() + " skipped)");
    report.line("Descriptors  %,d, read in %.2f s", rows, readSeconds);
    report.line("Built in     %.2f s", buildSeconds);
    IndexLine.print(matcher, report);
    report.line("Model        " + out);
    report
        .json
        .put("model", out.toString())
        .put("images", matcher.imageCount())
        .put("descriptors", rows)
        .put("index", matcher.explain())
        .put("readSeconds", readSeconds)
        .put("buildSeconds", buildSeconds);
    skipped.forEach(report.json.putArray("skipped")::add);
    report.print();
  }

  /** Returns the number of rows. No list is kept, so the matcher holds the only copy. */
  static long addAll(Library library, FeatureReader reader, List<Source> sources) {
    Map<Source, FileRecord> files = FileRecord.ofAll(sources);
    long rows = 0;
    for (View view : reader.readCollection(sources)) {
      library.add(view.features(), files.get(view.source()));
      rows += view.rows();
    }
    Internals.joinRows(library.matcher);
    return rows;
  }
}
