package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.images.Images.Channels;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.PixelReader;
import org.tiepoint.cli.internal.inputs.PixelReader.Pixels;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.find.FindOptions;
import org.tiepoint.find.Finding;
import org.tiepoint.find.Place;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.ObjectFinder;
import org.tiepoint.verify.Geometry;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Is an object in a scene, and where? */
@Command(
    name = "find",
    description =
        "Find an icon, a button or a flat object. The exit status is 0 if it is there, 3 if not.",
    footer = {
      "%nExample:",
      "  tiepoint find test-images/box.png test-images/box_in_scene.png --out found.png"
    })
public final class FindCommand implements Callable<Integer> {
  private static final int NOT_FOUND = 3;

  @Parameters(index = "0", paramLabel = "OBJECT", description = "An image of the object alone.")
  Path objectFile = Path.of("");

  @Parameters(index = "1", paramLabel = "SCENE", description = "The image to look in.")
  Path sceneFile = Path.of("");

  @Option(names = "--all", description = "List every place, not only the best.")
  boolean all;

  @Option(
      names = "--min-score",
      paramLabel = "S",
      description = "How well the pixels must agree, from 0 to 1. Default: 0.5.")
  double minScore = FindOptions.defaults().minScore();

  @Option(names = "--upright", description = "Refuse places that are turned.")
  boolean upright;

  @Option(
      names = "--aligned",
      paramLabel = "FILE",
      description = "Write the best place, warped into the object's frame, to this picture.")
  @Nullable Path aligned;

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "PICTURE",
      description = "Draw what was found to this file.")
  @Nullable Path out;

  @Mixin GeometryOptions fit = new GeometryOptions();
  @Mixin Ratio ratio = new Ratio();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  FindCommand() {}

  @Override
  public Integer call() {
    List<Source> sources = List.of(Source.of(objectFile), Source.of(sceneFile));
    check(sources);
    FeatureReader features = inputs.reader(threads, report);
    PixelReader reader = new PixelReader(features, report);
    Natives.load(threads.count());
    try (MatScope scope = new MatScope()) {
      Pixels object = reader.read(sources.get(0), Channels.OWN_WITH_ALPHA, scope);
      Pixels scene = reader.read(sources.get(1), Channels.OWN, scope);
      reader.checkMaskUsed();
      Finding finding = find(object, scene, reader);
      List<Place> listed = all ? finding.places() : finding.places().stream().limit(1).toList();
      report.json.put("object", objectFile.toString()).put("scene", sceneFile.toString());
      report
          .json
          .put("detector", features.detector.toString())
          .put("model", fit.geometry().toString());
      tell(finding, listed);
      if (out != null) {
        PlacePictures.writeOutlines(out, objectFile, sceneFile, listed);
        report.line("Wrote " + out);
      }
      if (aligned != null && finding.found()) {
        PlacePictures.writeAligned(aligned, object.image().size(), scene.image(), listed.get(0));
        report.line("Wrote " + aligned);
      }
      report.print();
      return finding.found() ? ExitCode.OK : NOT_FOUND;
    }
  }

  private Finding find(Pixels object, Pixels scene, PixelReader reader) {
    FindOptions options =
        FindOptions.defaults()
            .minScore(minScore)
            .geometry(fit.geometry())
            .verifier(
                fit.verifier(threads.limit(Matcher.create()), reader.shrink(scene.image()))
                    .ratio(ratio.checked()));
    return ObjectFinder.of(
            object.image(),
            object.mask(),
            upright ? options.upright() : options,
            (grey, mask, fine) -> {
              Pixels origin = grey.size().equals(scene.image().size()) ? scene : object;
              return reader.detect(origin.source(), grey, mask, fine);
            })
        .find(scene.image(), scene.mask());
  }

  private void tell(Finding finding, List<Place> listed) {
    ArrayNode found = report.json.putArray("found");
    for (Place place : listed) {
      found.add(Places.json(place));
      report.line(
          "Found at %s, with score %s%s",
          Places.text(place.corners()),
          score(place),
          place.inliers().isEmpty()
              ? ""
              : String.format(Locale.ROOT, " and %,d inliers", place.inliers().size()));
    }
    if (!finding.found()) {
      Place nearest = finding.nearest().orElse(null);
      report.json.set("nearest", nearest == null ? null : Places.json(nearest));
      report.json.put("reason", finding.reason());
      report.line(
          nearest == null
              ? "Not found: " + finding.reason()
              : "Not found: the nearest place, %s, has score %s, and %s"
                  .formatted(Places.text(nearest.corners()), score(nearest), finding.reason()));
    } else if (listed.size() < finding.places().size()) {
      report.line("It is there %d times; --all lists them", finding.places().size());
    }
  }

  /** Rounded down, so that a place that fails never shows the score that would pass. */
  private static String score(Place place) {
    return String.format(Locale.ROOT, "%.2f", Math.floor(100 * place.score() + 1e-6) / 100);
  }

  private void check(List<Source> sources) {
    fit.check();
    ratio.checked();
    if (!(minScore >= 0 && minScore <= 1)) {
      throw new WrongUsage("--min-score must be from 0 to 1, but is " + minScore);
    } else if (out != null
        && aligned != null
        && out.toAbsolutePath().normalize().equals(aligned.toAbsolutePath().normalize())) {
      throw new WrongUsage("--out and --aligned both name " + out);
    } else if (fit.geometry() == Geometry.FUNDAMENTAL) {
      throw new WrongUsage(
          "a fundamental matrix gives no corners; use --model similarity, affine or homography");
    }
    for (Source source : sources) {
      if (source.holdsDescriptors()) {
        throw new IllegalArgumentException(
            "find takes images, but " + source.file() + " holds descriptors; match takes those");
      }
    }
    Outputs.checkPicture(out, inputs.files(sources));
    Outputs.checkPicture(aligned, inputs.files(sources));
  }
}
