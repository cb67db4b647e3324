package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.FolderOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.library.Detection;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.cli.internal.plot.SpeedPlot;
import org.tiepoint.data.Descriptors;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.Matcher;
import org.tiepoint.tune.Tuning;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The fastest index for a stated accuracy. */
@Command(
    name = "tune",
    description = "Find the fastest index that reaches an accuracy on your data.",
    footer = {
      "%nExample:",
      "  tiepoint tune test-images --precision 0.95 --plot frontier.png --out photos.tpm"
    })
public final class TuneCommand implements Runnable {
  private static final int PERCENT = 100;

  @Parameters(arity = "1..*", paramLabel = "INPUT", description = Inputs.HELP)
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--precision",
      paramLabel = "SHARE",
      description = "Share of queries whose true nearest neighbour is found. Default: 0.9.")
  @Nullable String precision;

  @Option(
      names = "--recall",
      paramLabel = "SHARE",
      description = "Instead, the share of exact search's ratio-test matches that is found.")
  @Nullable String recall;

  @Option(names = "--seconds", paramLabel = "S", description = "Time budget. Default: by size.")
  @Nullable String seconds;

  @Option(
      names = "--index",
      paramLabel = "SPEC",
      description = "Further settings, such as 'auto(memory_weight=1,metric=l1)'.")
  String spec = "auto";

  @Option(
      names = "--queries",
      paramLabel = "FILE",
      description = "An image or descriptor file like those to be matched.")
  @Nullable Path queries;

  @Option(names = "--plot", paramLabel = "PNG", description = "Plot the frontier to this file.")
  @Nullable Path plot;

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "MODEL",
      description = "Save the tuned model.")
  @Nullable Path out;

  @Mixin FolderOptions folders = new FolderOptions();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  TuneCommand() {}

  @Override
  public void run() {
    IndexSpec auto = WrongUsage.ifRefused(this::auto);
    FeatureReader reader = inputs.reader(threads, report);
    List<Source> sources = folders.expand(paths, inputs, report);
    List<Path> read = inputs.files(sources);
    if (queries != null) {
      read.add(queries);
    }
    Outputs.checkModel(out, read);
    Outputs.check(plot, read);
    if (plot != null) {
      SpeedPlot.checkName(plot);
    }
    Matcher matcher = threads.limit(Matcher.create(auto));
    Library library = new Library(matcher, requireNonNullElse(out, Path.of("unsaved")));
    library.setDetection(Detection.of(inputs, sources, folders.recursive));
    long rows = IndexCommand.addAll(library, reader, sources);
    Descriptors sample =
        queries == null
            ? null
            : reader.readCollection(List.of(Source.of(queries))).get(0).features().descriptors();
    Tuning tuning = tune(matcher, sample);

    String measure = auto.has("recall") ? "Recall" : "Precision";
    describe(tuning, measure, rows);
    if (out != null) {
      ModelWriter.save(library, out, report);
    }
    if (plot != null) {
      chart(tuning, measure).write(plot);
    }
    reader.skipped().forEach(report.json.putArray("skipped")::add);
    report.print();
  }

  private IndexSpec auto() {
    IndexSpec auto = IndexSpec.parse(spec);
    if (!auto.name().equals("auto")) {
      throw new IllegalArgumentException("tune takes the index auto(...), not " + auto);
    }
    auto = precision == null ? auto : auto.with("precision", precision);
    auto = recall == null ? auto : auto.with("recall", recall);
    auto = seconds == null ? auto : auto.with("seconds", seconds);
    if (auto.has("precision") && auto.has("recall")) {
      throw new IllegalArgumentException("give either a precision or a recall, not both");
    }
    return auto;
  }

  static Tuning tune(Matcher matcher, @Nullable Descriptors sample) {
    try (Progress progress = Progress.of("Tuning", PERCENT)) {
      return matcher.tune(sample, share -> progress.stepTo((long) (share * PERCENT)));
    }
  }

  private void describe(Tuning tuning, String measure, long rows) {
    report.line("Descriptors  %,d", rows);
    report.line("Chosen       " + tuning.spec());
    report.line("%-12s %.3f", measure, tuning.precision());
    report.line("Speed-up     %.1f times exact search", tuning.speedup());
    report.line("Build        %.2f s", tuning.buildSeconds());
    report.line("Memory       %.1f MB", tuning.memoryBytes() / 1e6);
    report.line("");
    report.line("%9s  Speed-up  Index", measure);
    ArrayNode frontier =
        report
            .json
            .put("descriptors", rows)
            .put("spec", tuning.spec().toString())
            .put("measure", measure.toLowerCase(ROOT))
            .put("precision", tuning.precision())
            .put("speedup", tuning.speedup())
            .put("buildSeconds", tuning.buildSeconds())
            .put("memoryBytes", tuning.memoryBytes())
            .putArray("frontier");
    for (Tuning.Point point : tuning.frontier()) {
      report.line("%9.3f %9.1f  %s", point.precision(), point.speedup(), point.spec());
      frontier
          .addObject()
          .put("spec", point.spec().toString())
          .put("precision", point.precision())
          .put("speedup", point.speedup());
    }
  }

  private static SpeedPlot chart(Tuning tuning, String measure) {
    return new SpeedPlot(
            "Chosen: " + tuning.spec(),
            "The frontier: every setting that no other beat in both accuracy and speed",
            measure,
            "Speed-up over exact search")
        .add(
            "frontier",
            SpeedPlot.Role.PEER,
            tuning.frontier().stream()
                .map(point -> new SpeedPlot.Point(point.precision(), point.speedup()))
                .toList())
        .add(
            "chosen",
            SpeedPlot.Role.LEAD,
            List.of(new SpeedPlot.Point(tuning.precision(), tuning.speedup())));
  }
}
