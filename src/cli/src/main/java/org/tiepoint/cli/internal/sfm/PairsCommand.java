package org.tiepoint.cli.internal.sfm;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import org.tiepoint.cli.internal.Progress;
import org.tiepoint.cli.internal.Text;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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
public final class PairsCommand implements Callable<Integer> {
  record Report(
      int images,
      List<String> skipped,
      long pairsMatched,
      long matches,
      double seconds,
      String output,
      String imagePath) {}

  @Spec private CommandSpec command;

  @Parameters(paramLabel = "FOLDER", description = "The images, subfolders included.")
  private Path folder;

  @Option(
      names = {"-o", "--output"},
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

  @Option(
      names = "--max-size",
      paramLabel = "PIXELS",
      description = "Shrink larger images to this side for detection. Default: 3200.")
  private int maxSize = 3200;

  @Option(names = "--overwrite", description = "Replace the results of an earlier run.")
  private boolean overwrite;

  @Option(names = "--json", description = "Print the summary as JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    Report report = match(search.matcher(), rules.options());
    PrintWriter out = command.commandLine().getOut();
    if (json) {
      out.println(new ObjectMapper().writeValueAsString(report));
    } else {
      out.printf(
          Locale.ROOT,
          "%d images (%d skipped), %d pairs matched, %d matches, %.1f s%n",
          report.images,
          report.skipped.size(),
          report.pairsMatched,
          report.matches,
          report.seconds);
      out.println("Matches: " + output.resolve(ImportFolder.MATCHES));
      out.println("Picture: " + output.resolve(ImportFolder.PICTURE));
      if (!report.imagePath.equals(folder.toString())) {
        out.println(
            "COLMAP cannot import names with spaces. Its --image_path is " + report.imagePath);
      }
    }
    out.flush();
    return 0;
  }

  private Report match(Matcher matcher, MatchOptions options) {
    long start = System.nanoTime();
    checkOptions();
    List<String> candidates = ImageFolder.names(folder);
    checkEnough(candidates);
    choice.check(candidates);
    try (ImportFolder result = new ImportFolder(output, candidates)) {
      List<String> skipped = extract(candidates, result);
      checkEnough(result.names());
      Iterable<ImagePair> pairs = choice.pairs(result.names(), skipped, result::features, matcher);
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
      return new Report(
          result.names().size(),
          skipped,
          counts.getCount(),
          counts.getSum(),
          (System.nanoTime() - start) / 1e9,
          output.toString(),
          (result.renames() ? output.resolve(ImportFolder.RENAMED) : folder).toString());
    } catch (IOException e) {
      throw Internals.failure("write to", output, e);
    }
  }

  private void checkOptions() {
    if (maxFeatures < 1 || maxSize < 1) {
      throw new IllegalArgumentException("--max-features and --max-size must be at least 1");
    } else if (Files.exists(output) && !Files.isDirectory(output)) {
      throw new IllegalArgumentException("the output " + output + " is not a folder");
    }
    for (String entry : ImportFolder.ENTRIES) {
      if (!overwrite && Files.exists(output.resolve(entry))) {
        throw new IllegalArgumentException(
            output.resolve(entry) + " exists; choose another --output, or pass --overwrite");
      }
    }
  }

  private void checkEnough(List<String> names) {
    if (names.size() < 2) {
      throw new IllegalArgumentException(folder + " holds fewer than two readable images");
    }
  }

  /** Returns the names of the images that could not be read. */
  private List<String> extract(List<String> names, ImportFolder result) throws IOException {
    List<String> skipped = new ArrayList<>();
    try (Progress progress = Progress.of("Detecting", names.size())) {
      for (String name : names) {
        try {
          result.addImage(name, SiftFeatures.detect(folder.resolve(name), maxFeatures, maxSize));
        } catch (UncheckedIOException e) {
          command
              .commandLine()
              .getErr()
              .println(Text.oneLine("Skipped " + name + ": " + e.getMessage()));
          skipped.add(name);
        }
        progress.step();
      }
    }
    return skipped;
  }
}
