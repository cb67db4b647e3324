package org.tiepoint.cli.internal.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.tiepoint.cli.internal.Detector;
import org.tiepoint.cli.internal.SpeedPlot;
import org.tiepoint.cli.internal.Text;
import org.tiepoint.cli.internal.commands.Outputs;
import org.tiepoint.internal.Internals;
import picocli.CommandLine;
import picocli.CommandLine.Command;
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

  @Option(names = "--out", paramLabel = "PLOT", description = "A PNG file. Default: bench.png.")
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

  @Option(names = "--json", description = "Print the table as JSON.")
  boolean asJson;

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
    Path examples = Path.of(System.getProperty("tiepoint.root", "."), "test-images");
    Path first = images.isEmpty() ? examples.resolve("leuvenA.jpg") : images.get(0);
    Path second = images.isEmpty() ? examples.resolve("leuvenB.jpg") : images.get(1);
    SpeedPlot.checkName(out);
    Outputs.check(out, List.of(first, second));
    Function<Detector, Pair> detect =
        detector -> Pair.of(detector, first, second, detector == Detector.ORB ? ORB_FEATURES : 0);
    Pair sift = detect.apply(Detector.SIFT);
    Pair orb = detect.apply(Detector.ORB);

    List<Comparison.Row> rows = new ArrayList<>();
    say("One thread each, warm, index build included; " + Internals.kernels() + ".");
    say(Comparison.Row.HEADER);
    Consumer<Comparison.Row> keep = rows::add;
    new Comparison(new Race(seconds), keep.andThen(row -> say(row.toString()))).defaults(sift, orb);
    Pair pair = plotted == Detector.SIFT ? sift : detect.apply(plotted);
    Curves.plot(pair.subsample(PLOTTED_ROWS), new Race(seconds / 4)).write(out);
    say("Wrote " + Text.oneLine(out.toString()));
    if (asJson) {
      command.commandLine().getOut().println(new ObjectMapper().valueToTree(rows).toPrettyString());
    }
  }

  private void say(String line) {
    if (!asJson) {
      command.commandLine().getOut().println(line);
    }
  }
}
