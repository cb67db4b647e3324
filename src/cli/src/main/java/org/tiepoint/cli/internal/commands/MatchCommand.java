package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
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
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Geometry;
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
      "  tiepoint match a.npy b.npy --no-ratio --mutual --out matches.csv"
    })
public final class MatchCommand implements Runnable {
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
    MatchOptions options = rules.options();
    fit.check();
    Matcher matcher = threads.limit(Matcher.create(spec));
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
    step("detect", start, String.format(ROOT, "%,d and %,d %s", first.rows(), second.rows(), kind));

    start = System.nanoTime();
    List<Match> matches =
        first.rows() == 0 || second.rows() == 0
            ? List.of()
            : matcher.match(first.features(), second.features(), options);
    step("match", start, String.format(ROOT, "%,d %s", matches.size(), rules.describe()));

    start = System.nanoTime();
    Optional<Verification> fitted = verify(matcher, first, second, matches);
    Optional<Transform> transform = fitted.flatMap(Verification::transform);
    List<Match> inliers = fitted.map(Verification::inliers).orElse(List.of());
    String reason = fitted.map(Verification::reason).orElse("there are no --keypoints");
    step(
        "fit",
        start,
        transform.isPresent()
            ? String.format(
                ROOT,
                "%,d inliers of %s %s",
                inliers.size(),
                fit.geometry() == Geometry.AFFINE ? "an" : "a",
                modelName())
            : "no " + modelName() + ", as " + reason);

    report.line("Ran on the " + Internals.kernels() + ".");
    report.json.put("detector", images == 0 ? null : reader.detector.toString());
    report.json.put("kernels", Internals.kernels());
    report.json.putArray("features").add(first.rows()).add(second.rows());
    report.json.put("matches", matches.size()).put("inliers", inliers.size());
    report.json.put("model", fit.geometry().toString()).putNull("transform");
    report.json.put("reason", transform.isPresent() ? null : reason);
    transform.ifPresent(found -> report.json.set("transform", Places.json(found)));
    for (Path out : outs) {
      if (MatchListing.isTable(out)) {
        new MatchListing(first.features(), second.features(), matches, inliers).write(out);
      } else {
        MatchPicture picture = new MatchPicture(first, second);
        Images.write(
            out,
            transform
                .map(found -> picture.verified(found, inliers))
                .orElseGet(() -> picture.unverified(matches)));
      }
      report.line("Wrote " + out);
    }
    report.print();
  }

  private void check(List<Source> sources, int images) {
    if (!keypointFiles.isEmpty() && keypointFiles.size() != sources.size() - images) {
      throw new IllegalArgumentException(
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

  private void step(String name, long start, String outcome) {
    double seconds = Report.secondsSince(start);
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
        fit.verifier(matcher, Math.max(first.shrink(), second.shrink()))
            .verify(first.features(), second.features(), matches, fit.geometry()));
  }

  private String modelName() {
    return switch (fit.geometry()) {
      case AFFINE -> "affine map";
      case FUNDAMENTAL -> "fundamental matrix";
      default -> fit.geometry().toString();
    };
  }
}
