package org.tiepoint.bench.figures;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tiepoint.cli.internal.images.Images;

/** Which benchmark gives each table of the docs, and with what arguments. */
final class Measurements {
  private static final int RUNS = 3;
  private static final String TIMES = "Times as fast";

  private final Path root;
  private final Path work;
  private final Path data;
  private final String options;
  private final Runner runner;

  Measurements(Path root, Path work, Path data) {
    this.root = root;
    this.work = work;
    this.data = data;
    this.options = "-Dtiepoint.data=" + data;
    this.runner = Runner.at(root).with("JAVA_OPTS", options);
  }

  private static MarkdownTable median(int runs, String column, Supplier<String> run) {
    return MarkdownTable.median(
        Stream.generate(run).limit(runs).map(text -> MarkdownTable.in(text, column)).toList());
  }

  MarkdownTable pair() {
    return median(RUNS, TIMES, () -> runner.benchmark("pairs.Speed", "sizes"));
  }

  /** The two take turns, as a shared machine's speed drifts. */
  MarkdownTable flag(Path jdk) {
    Runner plain = runner.with("JAVA_HOME", jdk);
    Runner flagged = plain.with("JAVA_OPTS", options + " --add-modules=jdk.incubator.vector");
    List<MarkdownTable> without = new ArrayList<>(), with = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      without.add(MarkdownTable.in(plain.benchmark("pairs.Speed", "few"), TIMES));
      with.add(MarkdownTable.in(flagged.benchmark("pairs.Speed", "few"), TIMES));
    }
    MarkdownTable flag = MarkdownTable.median(with);
    return flag.select("Call", "Descriptors", "Features an image", "OpenCV's matcher")
        .with("Without the flag", MarkdownTable.median(without).column(TIMES))
        .with("With the flag", flag.column(TIMES))
        .with("Recall", flag.column("Recall"))
        .with("Precision", flag.column("Precision"));
  }

  MarkdownTable cold() {
    return MarkdownTable.in(runner.benchmark("pairs.ColdStart"), "Features an image");
  }

  MarkdownTable accuracy() {
    return MarkdownTable.in(runner.benchmark("pairs.Accuracy"), "Descriptors");
  }

  MarkdownTable hard() {
    return MarkdownTable.in(runner.benchmark("pairs.Cliffs"), "Input")
        .select("Input", "Default, ms", "Exact, ms", "BFMatcher, ms");
  }

  MarkdownTable geometry() {
    return MarkdownTable.in(runner.benchmark("geometry.GeometryTargets", data), "Measure")
        .select("Measure", "Result");
  }

  MarkdownTable finder() {
    MarkdownTable loop = screens("loop");
    return screens("finder")
        .with("The loop finds", loop.column("Found"))
        .with("The loop is wrong", loop.column("With a wrong place"));
  }

  private MarkdownTable screens(String seeker) {
    return MarkdownTable.in(
        runner.benchmark("find.Screens", work.resolve("screens"), "held-out", seeker), "Found");
  }

  MarkdownTable finderSpeed() {
    return MarkdownTable.in(
        runner.benchmark("find.ScreenTimes", work.resolve("screens"), "held-out"), "Object");
  }

  MarkdownTable search() throws IOException {
    if (Files.notExists(work.resolve("data"))) {
      Files.createSymbolicLink(work.resolve("data"), data);
    }
    runner.benchmark("search.Detect", work);
    MarkdownTable orb =
        MarkdownTable.in(runner.benchmark("search.SearchAccuracy", work, "orb"), "Query");
    MarkdownTable sift =
        MarkdownTable.in(runner.benchmark("search.SearchAccuracy", work, "sift"), "Query");
    return sift.select("Query")
        .with("SIFT: queries", sift.column("Count"))
        .with("SIFT: right first hit", sift.column("Right first hit"))
        .with("SIFT: wrong hits", sift.column("Wrong images listed"))
        .with("ORB: queries", orb.column("Count"))
        .with("ORB: right first hit", orb.column("Right first hit"))
        .with("ORB: wrong hits", orb.column("Wrong images listed"));
  }

  MarkdownTable searchSpeed() {
    return MarkdownTable.in(runner.benchmark("search.SearchSpeed", work, 12), TIMES)
        .where("mean")
        .select("Tiepoint, ms", "Each in turn, ms", TIMES);
  }

  MarkdownTable colmap() throws IOException {
    Path images = Files.createDirectories(work.resolve("colmap-images"));
    for (String scene : List.of("fountain/images", "sceaux")) {
      for (Path image : Images.list(data.resolve(scene))) {
        if (Files.notExists(images.resolve(image.getFileName()))) {
          Files.copy(image, images.resolve(image.getFileName()));
        }
      }
    }
    MarkdownTable small = colmap(images, 1000, 2500, RUNS), large = colmap(images, 1600, 8192, 1);
    return new MarkdownTable(small.header(), List.of(small.rows().get(0), large.rows().get(0)));
  }

  private MarkdownTable colmap(Path images, int size, int features, int runs) {
    Runner sized = runner.with("MAX_SIZE", size).with("MAX_FEATURES", features);
    Path folder = work.resolve("colmap-" + size);
    String script = "src/bench/peers/colmap.sh";
    sized.script(script, images, folder, "extract", "tiepoint", "verify");
    return median(runs, TIMES, () -> sized.script(script, images, folder, "colmap", "tiepoint"));
  }

  MarkdownTable million(String python) throws IOException {
    Path folder = work.resolve("million");
    if (Files.notExists(folder.resolve("orb_base.bvecs"))) {
      List<Object> words = new ArrayList<>(List.of("million.Extract", folder));
      for (String photo : Files.readAllLines(data.resolve("million-photos.txt"))) {
        // A line names the package, and then the path within it.
        words.add(work.resolve("debian").resolve(photo.substring(photo.indexOf('/') + 1)));
      }
      runner.benchmark(words.toArray());
    }
    return MarkdownTable.in(
        runner.benchmark("million.Million", folder, "auto", "summary", "--python", python),
        "Seconds to build");
  }

  /** A tenth of the rows, as the graphs and trees take many minutes to build on all. */
  void plotIndexes(String python) {
    runner.benchmark(
        "million.Million",
        work.resolve("million"),
        "auto",
        "cells",
        "trees",
        "hnsw",
        "plot",
        "--rows=100000",
        "--python=" + python,
        "--plot=" + root.resolve("docs/images/indexes.png"));
  }

  void plotPair() {
    List<Path> views = Images.list(data.resolve("sceaux"));
    runner
        .with("JAVA_OPTS", "-Dtiepoint.kernels=plain")
        .script(
            "tiepoint",
            "bench",
            views.get(3),
            views.get(4),
            "--seconds=0.5",
            "--turns=3",
            "--out",
            root.resolve("docs/images/bench.png"));
  }
}
