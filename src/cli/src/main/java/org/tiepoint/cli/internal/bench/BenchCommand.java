package org.tiepoint.cli.internal.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.commands.Outputs;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.ImageOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.plot.SpeedPlot;
import org.tiepoint.internal.Internals;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Compares Tiepoint with OpenCV on two images. */
@Command(
    name = "bench",
    description = "Race Tiepoint against OpenCV on two images, and plot speed against recall.",
    footer = {"%nExample:", "  tiepoint bench left.jpg right.jpg --out bench.png"})
public final class BenchCommand implements Runnable {
  private static final int ORB_FEATURES = 10_000;
  private static final int PLOTTED_ROWS = 8000;

  @Spec CommandSpec command = CommandSpec.create();

  @Parameters(
      arity = "0..2",
      paramLabel = "IMAGE",
      description = "Two views of one scene. Default: leuvenA and leuvenB of test-images.")
  List<Path> images = new ArrayList<>();

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "PLOT",
      description = "A PNG file. Default: bench.png.")
  Path out = Path.of("bench.png");

  @Option(
      names = "--features",
      paramLabel = "NAME",
      description = "Detector for the plot: ${COMPLETION-CANDIDATES}. Default: sift.")
  Detector plotted = Detector.SIFT;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "Time to warm up each matcher of a row, and again to measure it. Default: 1.5.")
  double seconds = 1.5;

  @Option(
      names = "--turns",
      paramLabel = "N",
      description = "The fewest turns that each matcher is measured in. Default: 5.")
  int turns = 5;

  @Mixin ImageOptions imageOptions = new ImageOptions();

  @Option(names = "--threads", paramLabel = "N", description = "For each matcher. Default: 1.")
  int threads = 1;

  @Mixin Report report = new Report();

  BenchCommand() {}

  @Override
  public void run() {
    if (images.size() == 1 || !(seconds >= 0 && seconds <= 3600)) {
      throw new CommandLine.ParameterException(
          command.commandLine(),
          images.size() == 1
              ? "give two images or none"
              : "--seconds must be from 0 to 3600, but is " + seconds);
    }
    if (turns < 1) {
      throw new WrongUsage("--turns must be at least 1, but is " + turns);
    } else if (images.stream().anyMatch(DescriptorFiles::isDescriptorFile)) {
      throw new IllegalArgumentException("bench takes images, not descriptor files");
    }
    Path examples = Path.of(System.getProperty("tiepoint.root", "."), "test-images");
    Path first = images.isEmpty() ? examples.resolve("leuvenA.jpg") : images.get(0);
    Path second = images.isEmpty() ? examples.resolve("leuvenB.jpg") : images.get(1);
    SpeedPlot.checkName(out);
    Outputs.check(out, List.of(first, second));
    Pair sift = detect(Detector.SIFT, first, second);
    Pair orb = detect(Detector.ORB, first, second);

    int count = Threads.checked(threads);
    Matchers.setThreads(count);
    String each = count == 1 ? "one thread" : count + " threads";
    report.line("Warm, on %s each, index build included; %s.", each, Internals.kernels());
    RaceTable.Row.HEADER.lines().forEach(report::line);
    List<RaceTable.Row> rows = new ArrayList<>();
    Consumer<RaceTable.Row> show =
        row -> {
          rows.add(row);
          report.line(row.toString());
          report.flush();
        };
    report.flush();
    new RaceTable(new Race(seconds, turns), show).defaults(sift, orb);
    Pair pair = plotted == Detector.SIFT ? sift : detect(plotted, first, second);
    Curves.plot(pair.subsample(PLOTTED_ROWS), new Race(seconds / 4, turns), each).write(out);
    report.line("Wrote " + out);
    report.print(new ObjectMapper().valueToTree(rows));
  }

  private Pair detect(Detector detector, Path first, Path second) {
    Inputs inputs = new Inputs();
    inputs.detector = detector;
    inputs.maxFeatures = detector == Detector.ORB ? ORB_FEATURES : 0;
    inputs.images = imageOptions;
    List<Mat> rows = new ArrayList<>();
    new FeatureReader(inputs, Threads.checked(threads), report)
        .read(
            "Detecting",
            List.of(Source.of(first), Source.of(second)),
            view ->
                rows.add(
                    Pair.enough(view.features().descriptors(), detector, view.source().file())));
    return new Pair(detector.name(), rows.get(0), rows.get(1));
  }
}
