package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.library.Detection;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What a model holds. */
@Command(name = "info", description = "List a model's images, descriptors and index.")
final class ModelInfoCommand implements Runnable {
  @Parameters(paramLabel = "MODEL", description = "A .tpm file.")
  Path model = Path.of("");

  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  @Override
  public void run() {
    Matcher matcher = threads.limit(Model.loadModel(model));
    Library library = new Library(matcher, model);
    summarise(model, library, report);
    describe(new StoredKind(model, library));
    library.detection().ifPresent(this::describe);
    boolean verifiable =
        library.images().stream()
            .allMatch(
                image ->
                    matcher.imageRows(image) == 0
                        || matcher.image(image).flatMap(Features::keypoints).isPresent());
    report.line("Keypoints    " + (verifiable ? "stored" : "not all stored, which --verify needs"));
    IndexLine.print(matcher, report);
    report.json.put("keypoints", verifiable).put("index", matcher.explain());

    ArrayNode entries = report.json.putArray("stored");
    report.line("  Number  Descriptors  Image");
    for (int image : library.images()) {
      entries
          .addObject()
          .put("image", image)
          .put("name", library.name(image))
          .put("file", library.file(image).map(Path::toString).orElse(null))
          .put("descriptors", matcher.imageRows(image));
      report.line("  %6d %,12d  %s", image, matcher.imageRows(image), library.name(image));
    }
    report.print();
  }

  private void describe(StoredKind kind) {
    String detector = kind.detector().map(Detector::toString).orElse(null);
    report.json.put("detector", detector).put("rootSift", kind.isRootSift());
    if (kind.sample().isPresent()) {
      Descriptors rows = kind.sample().get().descriptors();
      String type = rows.type().name().toLowerCase(Locale.ROOT);
      report.json.put("type", type).put("width", rows.width());
      report.line(
          "Kind         %s, %d wide%s%s",
          type,
          rows.width(),
          detector == null ? "" : ", as from " + detector,
          kind.isRootSift() ? ", as RootSIFT" : "");
    }
  }

  private void describe(Detection detection) {
    String mask =
        Optional.ofNullable(detection.mask()).map(Path::of).map(Path::toString).orElse(null);
    report
        .json
        .put("maxFeatures", detection.maxFeatures())
        .put("maxSize", detection.maxSize())
        .put("mask", mask);
    String options =
        (detection.maxFeatures() == null ? "" : " --max-features " + detection.maxFeatures())
            + (detection.maxSize() == null ? "" : " --max-size " + detection.maxSize())
            + (mask == null ? "" : " --mask " + mask);
    if (!options.isEmpty()) {
      report.line("Detected with" + options);
    }
  }

  static void summarise(Path model, Library library, Report report) {
    List<Integer> images = library.images();
    long rows = images.stream().mapToLong(library.matcher::imageRows).sum();
    report.line("Model        " + model);
    report.line("Images       %,d", images.size());
    report.line("Descriptors  %,d", rows);
    report
        .json
        .put("model", model.toString())
        .put("images", images.size())
        .put("descriptors", rows);
  }
}
