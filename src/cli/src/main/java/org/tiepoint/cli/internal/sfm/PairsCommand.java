package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.Images.Orientation;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.cli.internal.inputs.ImageOptions;
import org.tiepoint.cli.internal.inputs.ImageReader;
import org.tiepoint.cli.internal.inputs.InputFolder;
import org.tiepoint.cli.internal.inputs.OrderedReads;
import org.tiepoint.cli.internal.inputs.Source;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tiepoint pairs}: from a folder of images to files that COLMAP imports. */
@Command(
    name = "pairs",
    sortOptions = false,
    description = {
      "Match the images of a folder, and draw which match which.",
      "Writes SIFT keypoints and matches in COLMAP's text formats."
    },
    footerHeading = "%nExample:%n",
    footer = {
      "  tiepoint pairs photos -o out --sequential 10",
      "  colmap feature_importer --database_path scene.db --image_path photos \\",
      "    --import_path out/features --image_list_path out/images.txt",
      "  colmap matches_importer --database_path scene.db \\",
      "    --match_list_path out/matches.txt --match_type raw"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class PairsCommand implements Runnable {
  private static final int DEFAULT_SIZE = 3200;

  @Parameters(paramLabel = "FOLDER", description = "The images, subfolders included.")
  private Path folder;

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "FOLDER",
      defaultValue = "tiepoint-pairs",
      description = "Where the results go. Default: ${DEFAULT-VALUE}.")
  private Path output;

  @Mixin private PairChoice choice;
  @Mixin private ColmapRules rules;
  @Mixin private SearchOptions search;

  @Option(
      names = "--max-features",
      paramLabel = "N",
      description = "Keep the N strongest features of an image. Default: 8192.")
  private int maxFeatures = 8192;

  @Mixin private ImageOptions images;

  @Option(names = "--overwrite", description = "Replace the results of an earlier run.")
  private boolean overwrite;

  @Mixin private Threads threads;
  @Mixin private Report report;

  @Override
  public void run() {
    long start = System.nanoTime();
    Matcher matcher = search.matcher(FeatureType.SIFT, threads);
    MatchOptions options = rules.options(FeatureType.SIFT);
    // COLMAP reads pixels as they are stored, so positions must refer to those.
    ImageReader reader = new ImageReader(images, DEFAULT_SIZE, Orientation.STORED);
    checkOptions();
    checkNoResults();
    List<Source> sources =
        new InputFolder(
                folder, true, InputFolder.sameAs(images.mask()).or(ImportFolder::isResult), report)
            .images();
    List<String> candidates = sources.stream().map(Source::name).toList();
    checkEnough(candidates);
    choice.check(candidates);
    ImportFolder.checkReplaceable(output, candidates);
    try (ImportFolder result = new ImportFolder(output, candidates)) {
      // Another run may have finished since the first look.
      checkNoResults();
      List<String> skipped = extract(sources, reader, result);
      checkEnough(result.names());
      reader.checkMaskUsed();
      Iterable<ImagePair> pairs =
          choice.pairs(result.names(), skipped, Map.of(), result::features, matcher);
      result.beginMatches();
      PairPicture picture = new PairPicture(result.names());
      LongSummaryStatistics counts = new LongSummaryStatistics();
      try (Progress progress = Progress.of("Matching", PairChoice.stream(pairs).count())) {
        matcher.matchPairs(
            result::features,
            pairs,
            options,
            (pair, matches) -> {
              result.addMatches(pair, matches);
              picture.add(pair, matches.size());
              counts.accept(matches.size());
              progress.step();
            });
      }
      result.finish(folder, picture.draw());
      describe(result, skipped, counts, Report.secondsSince(start));
    } catch (IOException e) {
      throw Internals.failure("write to", output, e);
    }
    report.printSummary();
  }

  private void describe(
      ImportFolder result, List<String> skipped, LongSummaryStatistics counts, double seconds) {
    Path imagePath = result.renames() ? output.resolve(ImportFolder.RENAMED) : folder;
    report.line(
        "%d images (%d skipped), %d pairs matched, %d matches, %.1f s",
        result.names().size(), skipped.size(), counts.getCount(), counts.getSum(), seconds);
    report.line("Matches: " + output.resolve(ImportFolder.MATCHES));
    report.line("Picture: " + output.resolve(ImportFolder.PICTURE));
    if (result.renames()) {
      report.line(
          "COLMAP cannot read some images or their names, so it gets copies. Its --image_path is "
              + imagePath);
    }
    skipped.forEach(report.json.put("images", result.names().size()).putArray("skipped")::add);
    report
        .json
        .put("pairsMatched", counts.getCount())
        .put("matches", counts.getSum())
        .put("seconds", seconds)
        .put("output", output.toString())
        .put("imagePath", imagePath.toString());
  }

  private void checkOptions() {
    if (maxFeatures < 1) {
      throw new WrongUsage("--max-features must be at least 1");
    } else if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder");
    } else if (Files.exists(output) && !Files.isDirectory(output)) {
      throw new IllegalArgumentException("the output " + output + " is not a folder");
    }
  }

  private void checkNoResults() {
    for (String entry : ImportFolder.ENTRIES) {
      if (!overwrite && Files.exists(output.resolve(entry))) {
        throw new IllegalArgumentException(
            output.resolve(entry) + " exists; choose another --out, or pass --overwrite");
      }
    }
  }

  private void checkEnough(List<String> names) {
    if (names.size() < 2) {
      throw new IllegalArgumentException(folder + " holds fewer than two readable images");
    }
  }

  private record Detected(SiftFeatures features, boolean suitsColmap) {}

  /** Returns the names of the images that could not be read. */
  private List<String> extract(List<Source> sources, ImageReader reader, ImportFolder result) {
    Natives.load(threads.count());
    OrderedReads batch = new OrderedReads(threads.count(), report);
    batch.run(
        "Detecting",
        sources,
        (source, notices) -> {
          checkName(source);
          return reader.detect(
              source,
              notices,
              Detector.SIFT.bytesPerPixel(),
              photo ->
                  new Detected(
                      SiftFeatures.detect(photo, maxFeatures), Images.suitsColmap(source.file())));
        },
        (source, image) -> {
          if (image.features.descriptors().length == 0) {
            report.notice("No features in " + source.file());
          }
          result.addImage(source.name(), image.features, image.suitsColmap);
        });
    return batch.skipped().stream().map(Source::name).toList();
  }

  /** COLMAP finds an image by the name in a text file. */
  private static void checkName(Source source) {
    if (source.name().indexOf('\uFFFD') >= 0) {
      throw Internals.failure(
          "list", source.file(), new IOException("its name is not UTF-8; rename it"));
    }
  }
}
