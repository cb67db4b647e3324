package org.tiepoint.bench.million;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.tiepoint.kernel.internal.simd.KernelSet;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the chosen parts of the benchmark, one contender at a time. */
@Command(
    name = "src/bench/run million.Million",
    showDefaultValues = true,
    description = {
      "Measures the indexes on the descriptors that million.Extract wrote. Searches ask for the"
          + " nearest row, on one thread; builds use all cores. The parts:",
      "  auto     the default and auto(precision=0.96) against Faiss; saves the models",
      "  hnsw     hnsw against hnswlib, one query a call",
      "  trees    three trees against C++ FLANN",
      "  ps       ps-forest against kd-forest",
      "  cells    ivf and ivf-pq against exact search",
      "  lsh      trees against LSH, in speed and memory",
      "  growth   build, save, load and search, up to ten times the rows",
      "  tuning   the tuner's choices on 100,000 SIFT under several weights",
      "  models   load time, heap and speed of the models that auto saved",
      "  replay   the other saved indexes, say under other JVM flags",
      "  sift     each --index on SIFT",
      "  orb      each --index on ORB",
      "  summary  one table of the curves measured so far",
      "  plot      recall against speed, from the curves measured so far"
    })
public final class Million implements Callable<Integer> {
  enum Part {
    AUTO,
    HNSW,
    TREES,
    PS,
    CELLS,
    LSH,
    GROWTH,
    TUNING,
    MODELS,
    REPLAY,
    SIFT,
    ORB,
    SUMMARY,
    PLOT
  }

  @Parameters(
      index = "0",
      paramLabel = "FOLDER",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Holds the .bvecs files, and takes the results.")
  Path folder = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PART",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "The parts to run, in order.")
  List<Part> parts = List.of();

  @Option(names = "--rows", description = "Use only this many base rows.")
  int rows = 1_000_000;

  @Option(names = "--python", description = "A Python that has Faiss, built with SIMD.")
  String python = "python3";

  @Option(names = "--hnswlib-bytes", description = "Let hnswlib keep bytes rather than floats.")
  boolean hnswlibBytes;

  @Option(names = "--index", description = "A spec for the parts sift and orb; may be repeated.")
  List<String> indexes = List.of("default");

  @Option(names = "--growth-index", description = "The index for the part growth.")
  String growthIndex = "default";

  @Option(
      names = "--tune-seconds",
      description = "The budget for each row of the part tuning; 0 is the tuner's own.")
  double tuneSeconds;

  @Option(names = "--plot", description = "Where the part plot draws.")
  Path plot = Path.of("indexes.png");

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  private Million() {}

  /** See {@code --help}. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Million()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    System.out.printf(
        "Java %s, %d cores, heap limit %s MB, %s%n",
        Runtime.version(),
        Runtime.getRuntime().availableProcessors(),
        Table.megabytes(Runtime.getRuntime().maxMemory()),
        KernelSet.describe());
    WorkFolder workspace = new WorkFolder(folder, rows);
    Races races = new Races(workspace, python);
    for (Part part : parts) {
      long start = System.nanoTime();
      switch (part) {
        case AUTO -> races.auto();
        case HNSW -> races.hnsw(hnswlibBytes ? "byte" : "float");
        case TREES -> races.trees();
        case PS -> races.productSplits();
        case CELLS -> races.cells();
        case LSH -> races.lsh();
        case GROWTH -> SavedModels.growth(workspace, growthIndex);
        case TUNING -> TuningTable.print(workspace, tuneSeconds);
        case MODELS -> SavedModels.reload(workspace);
        case REPLAY -> races.replay();
        case SIFT -> Races.trial(workspace.sift(), indexes);
        case ORB -> Races.trial(workspace.orb(), indexes);
        case SUMMARY -> races.summary();
        case PLOT -> Plot.draw(workspace, plot);
      }
      System.err.printf(
          "%n%s took %.0f s%n",
          part.name().toLowerCase(Locale.ROOT), (System.nanoTime() - start) / 1e9);
    }
    return 0;
  }
}
