package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Pose;
import org.tiepoint.verify.Transform;
import org.tiepoint.verify.Verification;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Matches one pair. */
@Command(
    name = "match",
    description =
        "Match two images or descriptor files, fit a transform, and draw or save the result.",
    footer = {
      "%nExample:",
      "  tiepoint match test-images/box.png test-images/box_in_scene.png --out matches.png",
      "  tiepoint match a.npy b.npy --out matches.csv"
    })
public final class MatchCommand implements Runnable {
  private static final String NO_KEYPOINTS = "there are no --keypoints";

  @Parameters(
      index = "0",
      paramLabel = "FIRST",
      description = "The image or descriptors to look for.")
  Path firstFile = Path.of("");

  @Parameters(index = "1", paramLabel = "SECOND", description = "Those to look in.")
  Path secondFile = Path.of("");

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "FILE",
      description =
          "The matches, as a picture (.png, .jpg) or a table (.csv, .json, .npy). May be repeated.")
  List<Path> outs = new ArrayList<>();

  @Option(
      names = "--keypoints",
      arity = "1..2",
      paramLabel = "FILE",
      description = "The positions of each descriptor file's rows, as x and y.")
  List<Path> keypointFiles = new ArrayList<>();

  @Mixin MatchRules rules = new MatchRules();
  @Mixin GeometryOptions fit = new GeometryOptions();
  @Mixin CameraOptions cameras = new CameraOptions();

  @Option(
      names = "--index",
      paramLabel = "SPEC",
      description = "Such as 'exact' or 'kd-forest(trees=4)'. Default: chosen from the data.")
  String spec = "default";

  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  MatchCommand() {}

  @Override
  public void run() {
    rules.check();
    fit.checkLimits();
    cameras.check(fit.model());
    Matcher matcher = threads.limit(WrongUsage.ifRefused(() -> Matcher.create(spec)));
    FeatureReader reader = inputs.reader(threads, report);
    List<Source> sources = List.of(Source.of(firstFile), Source.of(secondFile));
    int images = (int) sources.stream().filter(source -> !source.holdsDescriptors()).count();
    check(sources, images);
    if (images > 0) {
      // Off the clock.
      Natives.load();
    }

    long start = System.nanoTime();
    List<View> views = withKeypoints(reader.readAll(sources));
    View first = views.get(0);
    View second = views.get(1);
    String kind = images == 2 ? reader.detector + " features" : "features";
    step(
        "detect",
        Report.secondsSince(start),
        String.format(ROOT, "%,d and %,d %s", first.rows(), second.rows(), kind));

    start = System.nanoTime();
    MatchRules.Tests tests = rules.forPair(first.features(), second.features());
    List<Match> found =
        first.rows() == 0 || second.rows() == 0
            ? List.of()
            : matcher.match(first.features(), second.features(), tests.options());
    double matchSeconds = Report.secondsSince(start);

    start = System.nanoTime();
    Optional<Verification> fitted = verify(matcher, first, second, found);
    double fitSeconds = Report.secondsSince(start);
    Optional<Transform> transform = fitted.flatMap(Verification::transform);
    List<Match> inliers = fitted.map(Verification::inliers).orElse(List.of());
    List<Match> matches = tests.locallyAffine() ? fitted.orElseThrow().matches() : found;
    String passed = matches.size() < found.size() ? "locally affine matches" : tests.describe();
    step("match", matchSeconds, String.format(ROOT, "%,d %s", matches.size(), passed));
    step("fit", fitSeconds, fitted.map(this::describe).orElse(noFit(NO_KEYPOINTS)));

    report.json.put("detector", images == 0 ? null : reader.detector.toString());
    report.json.put("kernels", Internals.kernels());
    report.json.putArray("features").add(first.rows()).add(second.rows());
    report.json.put("matches", matches.size()).put("inliers", inliers.size());
    reportFit(fitted);
    report.detail("Ran on the " + Internals.kernels() + ".");
    for (Path out : outs) {
      if (MatchListing.isTable(out)) {
        new MatchListing(first.features(), second.features(), matches, inliers).write(out);
      } else {
        MatchPicture picture = new MatchPicture(first, second);
        Images.write(
            out,
            transform
                .map(believed -> picture.verified(believed, inliers))
                .orElseGet(() -> picture.unverified(matches)));
      }
      report.line("Wrote " + out);
    }
    report.print();
  }

  private void check(List<Source> sources, int images) {
    if (!keypointFiles.isEmpty() && keypointFiles.size() != sources.size() - images) {
      throw new WrongUsage(
          "--keypoints takes one file for each descriptor file: %d, not %d"
              .formatted(sources.size() - images, keypointFiles.size()));
    }
    List<Path> read = inputs.files(sources);
    read.addAll(keypointFiles);
    for (Path out : outs) {
      Outputs.check(out, read);
      if (!MatchListing.isTable(out) && !(Images.isWritable(out) && images == 2)) {
        String pictures = images == 2 ? ", .png or .jpg" : "; a picture needs two images";
        throw Internals.failure(
            "write", out, new IOException("use a name ending in .csv, .json, .npy" + pictures));
      }
    }
  }

  private List<View> withKeypoints(List<View> views) {
    Iterator<Path> files = keypointFiles.iterator();
    List<View> placed = new ArrayList<>();
    for (View view : views) {
      if (view.source().holdsDescriptors() && files.hasNext()) {
        Features features =
            Features.of(
                view.features().descriptors(),
                DescriptorFiles.keypoints(files.next(), view.rows()));
        placed.add(new View(view.source(), features, 0, 0, 1));
      } else {
        placed.add(view);
      }
    }
    return placed;
  }

  private void step(String name, double seconds, String outcome) {
    report.line("%-6s %,7.0f ms  %s", name, 1000 * seconds, outcome);
    report.json.put(name + "Seconds", seconds);
  }

  /** Nothing without keypoints. */
  private Optional<Verification> verify(
      Matcher matcher, View first, View second, List<Match> matches) {
    if (first.features().keypoints().isEmpty() || second.features().keypoints().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        cameras
            .applyTo(fit.verifier(matcher, Math.max(first.shrink(), second.shrink())))
            .verify(first.features(), second.features(), matches, fit.geometry()));
  }

  private String describe(Verification result) {
    if (!result.verified()) {
      return noFit(result.reason());
    }
    FitModel model = result.planar() ? FitModel.HOMOGRAPHY : fit.model();
    return String.format(
        ROOT,
        "%,d inliers of %s %s, on %.0f%% of the overlap%s",
        result.inliers().size(),
        model.article,
        model.noun,
        100 * result.overlap(),
        result.planar() ? "; a plane or a pure turn leaves the " + fit.model().noun + " open" : "");
  }

  private String noFit(String reason) {
    return "no " + fit.model().noun + ", as " + reason;
  }

  private void reportFit(Optional<Verification> fitted) {
    report.json.put("model", fit.model().toString()).putNull("transform");
    Optional<Transform> transform = fitted.flatMap(Verification::transform);
    transform.ifPresent(found -> report.json.set("transform", Places.json(found)));
    String reason = fitted.map(Verification::reason).orElse(NO_KEYPOINTS);
    report.json.put("reason", transform.isPresent() ? null : reason);
    report.json.put("overlap", fitted.map(Verification::overlap).orElse(0f));
    report.json.put("planar", fitted.filter(Verification::planar).isPresent());
    if (fit.model() == FitModel.ESSENTIAL) {
      Optional<Pose> pose = fitted.flatMap(Verification::pose);
      reportValues("rotation", pose.map(Pose::rotation));
      reportValues("translation", pose.flatMap(Pose::translation));
      pose.flatMap(Pose::essential).ifPresent(this::reportAsTransform);
    }
  }

  private void reportValues(String name, Optional<double[]> values) {
    report.json.putNull(name);
    if (values.isPresent()) {
      ArrayNode array = report.json.putArray(name);
      Arrays.stream(values.get()).forEach(array::add);
      report.line(
          "%-11s %s",
          name,
          Arrays.stream(values.get())
              .mapToObj(value -> String.format(ROOT, "%.5f", value))
              .collect(Collectors.joining(" ")));
    }
  }

  private void reportAsTransform(double[] matrix) {
    ArrayNode rows = report.json.putArray("transform");
    for (int row = 0; row < 3; row++) {
      Arrays.stream(matrix, 3 * row, 3 * row + 3).forEach(rows.addArray()::add);
    }
  }
}
