package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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

  @Mixin private Threads threads;
  @Mixin private Report report;

  @Override
  public Integer call() throws IOException {
    match(search.matcher(threads), rules.options());
    report.line(
        listFile == null
            ? "Next, verify with colmap exhaustive_matcher, which also matches any other pairs."
            : "Next, verify with colmap matches_importer --match_type pairs and the list.");
    report.printSummary();
    return 0;
  }

  private void match(Matcher matcher, MatchOptions options) throws IOException {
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
      long kept = PairChoice.stream(chosen).count() - dueCount;
      describe(database, dueCount, kept, writer.matches(), Report.secondsSince(start));
    }
  }

  private void describe(
      ColmapDatabase database, long matched, long kept, long matches, double seconds) {
    int images = database.names().size();
    report.line(
        "%d images, %d pairs matched, %d matches, %.1f s", images, matched, matches, seconds);
    if (kept > 0) {
      report.line("%d pairs kept as they were; --overwrite matches them anew", kept);
    }
    database.withoutFeatures().forEach(report.json.put("images", images).putArray("skipped")::add);
    report
        .json
        .put("pairsMatched", matched)
        .put("pairsKept", kept)
        .put("matches", matches)
        .put("seconds", seconds);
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
      report.notice("Skipped " + name + ": no descriptors");
    }
    Iterable<ImagePair> pairs =
        choice.pairs(names, database.withoutFeatures(), database::features, matcher);
    if (listFile != null) {
      PairList.write(listFile, names, pairs);
    }
    return pairs;
  }
}
