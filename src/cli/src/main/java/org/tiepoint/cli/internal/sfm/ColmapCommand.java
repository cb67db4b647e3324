package org.tiepoint.cli.internal.sfm;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.Progress;
import org.tiepoint.cli.internal.Text;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code tiepoint colmap}: takes the place of COLMAP's matcher. */
@Command(
    name = "colmap",
    sortOptions = false,
    description = {
      "Match the images of a COLMAP database, in place of COLMAP's matcher.",
      "Pairs that have matches are kept, so a run that was stopped carries on."
    },
    footerHeading = "%nExample:%n",
    footer = {
      "  colmap feature_extractor --database_path scene.db --image_path photos",
      "  tiepoint colmap scene.db",
      "  colmap exhaustive_matcher --database_path scene.db   # now only verifies",
      "  colmap mapper --database_path scene.db --image_path photos --output_path ."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ColmapCommand implements Callable<Integer> {
  record Report(
      int images,
      List<String> skipped,
      long pairsMatched,
      long pairsKept,
      long matches,
      double seconds) {}

  @Spec private CommandSpec command;

  @Parameters(paramLabel = "DATABASE", description = "A COLMAP database with SIFT features.")
  private Path file;

  @Mixin private PairChoice choice;
  @Mixin private ColmapRules rules;
  @Mixin private SearchOptions search;

  @Option(
      names = "--overwrite",
      description = "Delete the matches and geometries of the chosen pairs, and match them anew.")
  private boolean overwrite;

  @Option(
      names = "--write-list",
      paramLabel = "FILE",
      description = "Write the chosen pairs to FILE, for COLMAP's matches_importer to verify.")
  private @Nullable Path listFile;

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
          "%d images, %d pairs matched, %d matches, %.1f s%n",
          report.images,
          report.pairsMatched,
          report.matches,
          report.seconds);
      if (report.pairsKept > 0) {
        out.printf("%d pairs kept as they were; --overwrite matches them anew%n", report.pairsKept);
      }
      out.println(
          listFile == null
              ? "Next, verify with colmap exhaustive_matcher, which also matches any other pairs."
              : "Next, verify with colmap matches_importer --match_type pairs and the list.");
    }
    out.flush();
    return 0;
  }

  private Report match(Matcher matcher, MatchOptions options) throws IOException {
    long start = System.nanoTime();
    try (ColmapDatabase database = ColmapDatabase.open(file)) {
      Iterable<ImagePair> chosen = choose(database, matcher);
      Iterable<ImagePair> due =
          overwrite
              ? chosen
              : () -> PairChoice.stream(chosen).filter(p -> !database.isMatched(p)).iterator();
      long dueCount = PairChoice.stream(due).count();
      MatchWriter writer = new MatchWriter(database, overwrite ? chosen : List.of());
      try (Progress progress = Progress.of("Matching", dueCount)) {
        matcher.matchPairs(
            database::features,
            due,
            options,
            (pair, matches) -> {
              writer.add(pair, matches);
              progress.step();
            });
      }
      writer.commit();
      return new Report(
          database.names().size(),
          database.withoutFeatures(),
          dueCount,
          PairChoice.stream(chosen).count() - dueCount,
          writer.matches(),
          (System.nanoTime() - start) / 1e9);
    }
  }

  private Iterable<ImagePair> choose(ColmapDatabase database, Matcher matcher) throws IOException {
    List<String> names = database.names();
    if (names.size() < 2) {
      throw new IllegalArgumentException(
          file + " has fewer than two images with descriptors; run colmap feature_extractor first");
    }
    choice.check(Stream.concat(names.stream(), database.withoutFeatures().stream()).toList());
    if (listFile != null) {
      if (Files.exists(listFile) && Files.isSameFile(listFile, file)) {
        throw new IllegalArgumentException("--write-list would replace the database " + file);
      }
      PairList.checkWritable(names);
    }
    for (String name : database.withoutFeatures()) {
      command.commandLine().getErr().println(Text.oneLine("Skipped " + name + ": no descriptors"));
    }
    Iterable<ImagePair> pairs =
        choice.pairs(names, database.withoutFeatures(), database::features, matcher);
    if (listFile != null) {
      PairList.write(listFile, names, pairs);
    }
    return pairs;
  }
}
