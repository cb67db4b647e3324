package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.commands.Outputs;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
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
      "  colmap geometric_verifier --database_path scene.db",
      "  colmap mapper --database_path scene.db --image_path photos --output_path ."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ColmapCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "DATABASE",
      description = "A COLMAP database with SIFT or ALIKED features.")
  private Path file;

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "DATABASE",
      description = "Write to a copy of the database. Default: to the database itself.")
  private @Nullable Path out;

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
      description = "Write the chosen pairs to FILE, as COLMAP's matches_importer reads them.")
  private @Nullable Path listFile;

  @Mixin private Threads threads;
  @Mixin private Report report;

  /** Loading SQLite takes as long as parsing the options, so a second core does it meanwhile. */
  public static void loadDriverMeanwhile() {
    Thread thread =
        new Thread(new FutureTask<>(ColmapDatabase::configureDriver), "tiepoint-sqlite");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public Integer call() throws IOException {
    checkOptions();
    match();
    if (out != null) {
      report.line("Wrote " + out);
    }
    report.line("Next, verify the matches with colmap geometric_verifier.");
    report.printSummary();
    return 0;
  }

  private void checkOptions() {
    Outputs.check(out, Outputs.Kind.DATABASE, List.of(file));
    Outputs.check(
        listFile, Outputs.Kind.PAIR_LIST, out == null ? List.of(file) : List.of(file, out));
    if (out != null
        && listFile != null
        && out.toAbsolutePath().normalize().equals(listFile.toAbsolutePath().normalize())) {
      throw new WrongUsage("--out and --write-list name the same file, " + out);
    }
    if (out != null && Files.exists(out) && !overwrite) {
      throw new IllegalArgumentException(
          out + " exists; carry on with 'tiepoint colmap " + out + "', or pass --overwrite");
    }
  }

  private void match() throws IOException {
    long start = System.nanoTime();
    try (ColmapDatabase database = ColmapDatabase.open(file, out == null)) {
      Matcher matcher = search.matcher(database.catalogue.type, threads);
      MatchOptions options = rules.options(database.catalogue.type);
      Iterable<ImagePair> chosen = choose(database);
      if (out != null) {
        database.continueIn(out);
      }
      Iterable<ImagePair> due =
          overwrite
              ? chosen
              : () -> PairChoice.stream(chosen).filter(p -> !database.isMatched(p)).iterator();
      long dueCount = PairChoice.stream(due).count();
      MatchWriter writer = new MatchWriter(database, overwrite ? chosen : List.of());
      try (Progress progress = Progress.of("Matching", dueCount)) {
        matcher.matchPairs(
            image -> features(database, image),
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
    for (String name : database.catalogue.empty) {
      report.notice("No features in " + name);
    }
    int images = database.catalogue.names.size();
    report.line(
        "%d images, %d pairs matched, %d matches, %.1f s", images, matched, matches, seconds);
    if (kept > 0) {
      report.line("%d pairs kept as they were; --overwrite matches them anew", kept);
    }
    database.catalogue.withoutFeatures.forEach(
        report.json.put("images", images).putArray("skipped")::add);
    report
        .json
        .put("pairsMatched", matched)
        .put("pairsKept", kept)
        .put("matches", matches)
        .put("seconds", seconds);
  }

  private Iterable<ImagePair> choose(ColmapDatabase database) throws IOException {
    Catalogue catalogue = database.catalogue;
    List<String> names = catalogue.names;
    if (names.size() < 2) {
      throw new IllegalArgumentException(
          file
              + (catalogue.withKeypointsAlone.isEmpty()
                  ? " has fewer than two images with descriptors; run colmap feature_extractor"
                      + " first"
                  : " has keypoints but no descriptors to match, as hloc leaves a database; import"
                      + " the descriptors too, or run colmap feature_extractor on a new database"));
    }
    choice.check(Stream.concat(names.stream(), catalogue.withoutFeatures.stream()).toList());
    if (listFile != null) {

      PairList.checkWritable(names);
    }
    for (String name : catalogue.withoutFeatures) {
      boolean keypoints = catalogue.withKeypointsAlone.contains(name);
      report.notice("Skipped " + name + (keypoints ? ": keypoints but" : ":") + " no descriptors");
    }
    // One index of all images is too large to search exactly, whatever they hold.
    Matcher voter = search.matcher(FeatureType.SIFT, threads);
    Iterable<ImagePair> pairs =
        choice.pairs(
            names,
            catalogue.withoutFeatures,
            catalogue.frames,
            image -> features(database, image),
            voter);
    if (listFile != null) {
      PairList.write(listFile, names, pairs);
    }
    return pairs;
  }

  private Features features(ColmapDatabase database, int image) {
    Catalogue catalogue = database.catalogue;
    Descriptors rows = catalogue.type.decode(database.descriptors(image), catalogue.bytesPerRow);
    return rules.needKeypoints()
        ? Features.of(
            rows,
            ColmapKeypoints.decode(
                database.keypoints(image), rows.rows(), catalogue.names.get(image)))
        : Features.of(rows);
  }
}
