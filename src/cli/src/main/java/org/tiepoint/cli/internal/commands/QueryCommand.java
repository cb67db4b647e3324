package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.files.ByteMeaning;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.FolderOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImageVotes;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which images of a model match a given one. */
@Command(
    name = "query",
    description = "Rank a model's images by the features they share with a query.",
    footer = {"%nExample:", "  tiepoint query photos.tpm test-images/box.png --top 3"})
public final class QueryCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A .tpm file.")
  Path model = Path.of("");

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "QUERY", description = Inputs.HELP)
  List<Path> paths = new ArrayList<>();

  @Option(names = "--top", paramLabel = "N", description = "List at most N images. Default: 10.")
  int top = 10;

  @Mixin FolderOptions folders = new FolderOptions();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  QueryCommand() {}

  @Override
  public void run() {
    if (top < 1) {
      throw new IllegalArgumentException("--top must be at least 1, but is " + top);
    }
    Matcher matcher = threads.limit(Model.loadModel(model));
    Features stored = anyImage(matcher);
    List<Source> sources = folders.expand(paths, inputs, report);
    if (sources.stream()
        .anyMatch(source -> !source.holdsDescriptors() && !Images.isForeign(source.file()))) {
      inputs.detector = detectorOf(stored);
    }
    Descriptors.Type type = stored.descriptors().type();
    if (inputs.bytes == null) {
      inputs.bytes = type == Descriptors.Type.BITS ? ByteMeaning.BITS : ByteMeaning.NUMBERS;
    }
    ArrayNode queries = report.json.put("model", model.toString()).putArray("queries");
    FeatureReader reader = inputs.reader(threads, report);
    reader.read(
        "Querying",
        sources,
        view -> {
          Features query =
              type == Descriptors.Type.BYTE ? asBytes(view.features()) : view.features();
          FeatureReader.checkComparable(query, stored, model.toString());
          rank(matcher, view.source().file(), query.descriptors(), queries);
        });
    reader.skipped().forEach(report.json.putArray("skipped")::add);
    report.print();
  }

  private Features anyImage(Matcher matcher) {
    return IntStream.range(0, matcher.imageCount())
        .mapToObj(matcher::image)
        .flatMap(image -> image.stream())
        .filter(image -> image.descriptors().rows() > 0)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(model + " holds no descriptors"));
  }

  /**
   * Each detector has its own type and width. Rows without keypoints came from elsewhere, though,
   * and 32 bytes may as well be BRIEF as ORB.
   */
  private Detector detectorOf(Features stored) {
    Detector fitting =
        Arrays.stream(Detector.values())
            .filter(detector -> detector.makes(stored.descriptors()))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "no detector here makes the descriptors of "
                            + model
                            + "; query it with a descriptor file"));
    if (inputs.detector == null && !wasDetected(stored)) {
      throw new IllegalArgumentException(
          String.format(
              "%s was made from descriptors, not images; if they are %s, add --features %s",
              model, fitting, fitting));
    } else if (inputs.detector != null && inputs.detector != fitting) {
      throw new IllegalArgumentException(
          model + " holds descriptors like " + fitting + "'s, not " + inputs.detector + "'s");
    }
    return fitting;
  }

  /** An .npz brings keypoints too, and its 128 floats may as well be DISK as SIFT. */
  private static boolean wasDetected(Features stored) {
    return stored.keypoints().isPresent()
        && stored.name().filter(name -> name.toLowerCase(ROOT).endsWith(".npz")).isEmpty();
  }

  /** Numbers are read as floats, but a program may have saved its model with byte rows. */
  private static Features asBytes(Features query) {
    Descriptors rows = query.descriptors();
    if (rows.type() == Descriptors.Type.FLOAT && Internals.isHeldAsBytes(rows)) {
      return Features.of(Descriptors.ofBytes(Internals.heldBytes(rows), rows.width()))
          .named(query.name().orElseThrow());
    }
    return query;
  }

  private void rank(Matcher matcher, Path file, Descriptors query, ArrayNode queries) {
    List<ImageVotes> ranked =
        query.rows() == 0 ? List.of() : matcher.rank(query, null).stream().limit(top).toList();
    ArrayNode results =
        queries
            .addObject()
            .put("query", file.toString())
            .put("descriptors", query.rows())
            .putArray("results");
    report.line("%s: %,d descriptors", file, query.rows());
    report.line(ranked.isEmpty() ? "  No image matches." : "  Rank    Votes  Image");
    for (ImageVotes hit : ranked) {
      String name = matcher.image(hit.image()).flatMap(Features::name).orElse("#" + hit.image());
      results.addObject().put("image", hit.image()).put("name", name).put("votes", hit.votes());
      report.line("  %4d %,8d  %s", results.size(), hit.votes(), name);
    }
  }
}
