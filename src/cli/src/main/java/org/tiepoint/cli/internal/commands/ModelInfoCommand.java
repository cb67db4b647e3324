package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.images.Detector;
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
    List<StoredImage> images = StoredImage.all(matcher);
    summarise(model, images, report);
    Optional<StoredKind> kind = StoredKind.of(model, matcher);
    String detector = kind.flatMap(StoredKind::detector).map(Detector::toString).orElse(null);
    report.json.put("detector", detector);
    if (kind.isPresent()) {
      String type = kind.get().type().name().toLowerCase(Locale.ROOT);
      int width = kind.get().sample().descriptors().width();
      report.json.put("type", type).put("width", width);
      report.line(
          "Kind         %s, %d wide%s",
          type, width, detector == null ? "" : ", as from " + detector);
    }
    boolean verifiable =
        images.stream().allMatch(image -> image.hasKeypoints() || image.rows() == 0);
    report.line("Keypoints    " + (verifiable ? "stored" : "not all stored, which --verify needs"));
    report.line("Index        " + matcher.explain().replace("\n", "; "));
    report.json.put("keypoints", verifiable).put("index", matcher.explain());
    ArrayNode entries = report.json.putArray("stored");
    report.line("  Number  Descriptors  Image");
    for (StoredImage image : images) {
      entries
          .addObject()
          .put("image", image.number())
          .put("name", image.name())
          .put("descriptors", image.rows());
      report.line("  %6d %,12d  %s", image.number(), image.rows(), image.name());
    }
    report.print();
  }

  static void summarise(Path model, List<StoredImage> images, Report report) {
    long rows = images.stream().mapToLong(StoredImage::rows).sum();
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
