package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.inputs.FeatureReader;
import org.tiepoint.cli.internal.inputs.FolderOptions;
import org.tiepoint.cli.internal.inputs.Inputs;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.match.Features;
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
    footer = {
      "%nExample:",
      "  tiepoint query photos.tpm test-images/box.png --top 3",
      "  tiepoint query photos.tpm test-images/box.png --verify --out hits.png"
    })
public final class QueryCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A .tpm file.")
  Path model = Path.of("");

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "QUERY", description = Inputs.HELP)
  List<Path> paths = new ArrayList<>();

  @Option(names = "--top", paramLabel = "N", description = "List at most N images. Default: 10.")
  int top = 10;

  @Option(
      names = "--verify",
      description = "List only the images whose geometry agrees, and where the query lies in each.")
  boolean verify;

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "PICTURE",
      description = "Draw each query beside its hits.")
  @Nullable Path out;

  @Mixin GeometryOptions fit = new GeometryOptions();
  @Mixin Ratio ratio = new Ratio();
  @Mixin FolderOptions folders = new FolderOptions();
  @Mixin Inputs inputs = new Inputs();
  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  QueryCommand() {}

  @Override
  public void run() {
    checkOptions();
    Matcher matcher = threads.limit(Model.loadModel(model));
    Library library = new Library(matcher, model);
    StoredKind kind = new StoredKind(model, library);
    if (kind.sample().isEmpty() && !verify) {
      throw new IllegalArgumentException(model + " holds no descriptors");
    }
    List<Source> sources = folders.expand(paths, inputs, report);
    inputs.images.forQueries = true;
    kind.configure(inputs, sources);
    checkPicture(library, sources);
    ArrayNode queries = report.json.put("model", model.toString()).putArray("queries");
    HitsPicture picture = new HitsPicture(library, report);
    FeatureReader reader = inputs.reader(threads, report);
    reader.read(
        "Querying",
        sources,
        view -> {
          List<Hit> hits =
              kind.sample().isEmpty() || view.rows() == 0 ? List.of() : search(matcher, kind, view);
          describe(view, hits, library, queries);
          picture.add(view, hits);
        });
    reader.skipped().forEach(report.json.putArray("skipped")::add);
    if (out != null) {
      Images.write(out, picture.draw());
      report.line("Wrote " + out);
    }
    report.print();
  }

  private void checkOptions() {
    ratio.checked();
    fit.check();
    if (top < 1) {
      throw new WrongUsage("--top must be at least 1, but is " + top);
    } else if (fit.anyGiven() && !verify) {
      throw new WrongUsage("--model, --tolerance and --min-inliers need --verify");
    }
  }

  /** The stored images are read to be drawn, so the picture may not replace one of them either. */
  private void checkPicture(Library library, List<Source> sources) {
    if (out != null) {
      List<Path> read = inputs.files(sources);
      read.add(model);
      library.images().forEach(image -> library.likelyFile(image).ifPresent(read::add));
      Outputs.checkPicture(out, read);
    }
  }

  private List<Hit> search(Matcher matcher, StoredKind kind, View view) {
    Features query = kind.conform(view);
    if (!verify) {
      return matcher.rank(query.descriptors(), top, ratio.suiting(query), null).stream()
          .map(ranked -> Hit.of(matcher, ranked))
          .toList();
    }
    if (query.keypoints().isEmpty() || kind.sample().flatMap(Features::keypoints).isEmpty()) {
      throw new IllegalArgumentException(
          "--verify needs keypoints, but %s has descriptors alone; use images, or files that hold keypoints too"
              .formatted(query.keypoints().isEmpty() ? view.source().file() : model));
    }
    return ratio
        .applyTo(fit.verifier(matcher, view.shrink()))
        .search(query, top, fit.geometry())
        .stream()
        .map(verified -> Hit.of(matcher, verified, view))
        .toList();
  }

  private void describe(View query, List<Hit> hits, Library library, ArrayNode queries) {
    ArrayNode results =
        queries
            .addObject()
            .put("query", query.source().file().toString())
            .put("descriptors", query.rows())
            .putArray("results");
    report.line("%s: %,d descriptors", query.source().file(), query.rows());
    report.line(
        hits.isEmpty()
            ? "  No image matches."
            : "  Rank    Votes  Score  " + (verify ? "Inliers  Image and place" : "Image"));
    for (Hit hit : hits) {
      hit.writeTo(
          results
              .addObject()
              .put("file", library.file(hit.image()).map(Path::toString).orElse(null)));
      Hit.Place place = hit.place();
      if (place == null) {
        report.line("  %4d %,8d  %.3f  %s", results.size(), hit.votes(), hit.score(), hit.name());
      } else {
        report.line(
            "  %4d %,8d  %.3f %,8d  %s at %s",
            results.size(),
            hit.votes(),
            hit.score(),
            place.inliers().size(),
            hit.name(),
            Places.text(place.corners()));
      }
    }
  }
}
