package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;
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
      names = "--out",
      required = true,
      paramLabel = "MODEL",
      description = "The .tpm to write.")
  Path out = Path.of("");

  @Option(
      names = "--index",
      paramLabel = "SPEC",
      description = "Such as 'hnsw' or 'auto(precision=0.95)'. Default: chosen from the data.")
  String spec = "default";

  @Mixin Inputs inputs = new Inputs();
  @Mixin Report report = new Report();

  IndexCommand() {}

  @Override
  public void run() {
    Matcher matcher = Matcher.create(spec);
    List<Path> files = Inputs.expand(paths);
    Outputs.checkModel(out, files);
    long start = System.nanoTime();
    List<Features> images = inputs.readAll(files);
    double readSeconds = Report.secondsSince(start);

    start = System.nanoTime();
    matcher.addAll(images);
    if (matcher.spec().name().equals("auto")) {
      TuneCommand.tune(matcher, null);
    }
    matcher.train();
    double buildSeconds = Report.secondsSince(start);
    Model.saveModel(matcher, out);

    long rows = Inputs.rowsIn(images);
    report.line(String.format(ROOT, "Images       %,d", images.size()));
    report.line(String.format(ROOT, "Descriptors  %,d, read in %.2f s", rows, readSeconds));
    report.line(String.format(ROOT, "Built in     %.2f s", buildSeconds));
    report.line("Index        " + matcher.explain().replace("\n", "; "));
    report.line("Model        " + out);
    report
        .json
        .put("model", out.toString())
        .put("images", images.size())
        .put("descriptors", rows)
        .put("index", matcher.explain())
        .put("readSeconds", readSeconds)
        .put("buildSeconds", buildSeconds);
    report.print();
  }
}
