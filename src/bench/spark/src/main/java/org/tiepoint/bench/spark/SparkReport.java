package org.tiepoint.bench.spark;

import java.util.Locale;
import java.util.function.Function;
import org.tiepoint.bench.spark.TimedRun.Step;

/** Prints what was measured, and what follows from it on paper, as Markdown. */
record SparkReport(Workload work, double recall, TimedRun core, TimedRun one, TimedRun two) {
  private static final double BILLION = 1e9;
  private static final double IMAGES = 100_000;
  private static final int LISTED_PER_IMAGE = 50;
  private static final int CORES = 100;
  private static final double BLOCK_BYTES = 512 << 20;
  private static final int SIFT_BYTES = 128;

  void print() {
    line(
        "%nSearch: `%s` on %,d SIFT in %d shards; %,d queries, k = %d.",
        work.spec(), work.sift().rows(), Sift.SHARDS, work.queries(), Workload.K);
    line(
        "Half the rows, and all but %,d queries, are copies of real ones with noise of up to %d.",
        Sift.QUERIES_PER_IMAGE, Sift.NOISE);
    line("Recall@1 of the real queries: %.3f. Heap: %.0f bytes a row.", recall, bytesPerRow());
    line(
        "Pairs: all %d of %d photographs with %,.0f SIFT on average; `%s`, ratio 0.8, mutual.%n",
        work.pairs(), work.photos().size(), work.rowsPerPhoto(), Workload.PAIR_SPEC);
    line(
        "| Job | Core, one thread | One worker | Two workers | Overhead of one worker"
            + " | Share of twice one worker's speed | Shuffle written, read (two workers)"
            + " | Results (core, one, two) |");
    line("|---|---|---|---|---|---|---|---|");
    row("Build", TimedRun::build);
    row("Search", TimedRun::search);
    row("Pairs", TimedRun::pairs);
    line("%nEstimates, not measurements: the costs of two workers, scaled linearly. They assume");
    line("that neither the network nor a machine's memory bus is saturated.%n");
    billionDescriptors();
    manyImages();
  }

  private void row(String job, Function<TimedRun, Step> step) {
    Step plain = step.apply(core);
    Step single = step.apply(one);
    Step both = step.apply(two);
    line(
        "| %s | %.1f s | %.1f s | %.1f s | %+.0f%% | %.2f | %.1f MB, %.1f MB | %,d, %,d, %,d |",
        job,
        plain.seconds(),
        single.seconds(),
        both.seconds(),
        100 * (single.seconds() / plain.seconds() - 1),
        single.seconds() / (2 * both.seconds()),
        both.written() / 1e6,
        both.read() / 1e6,
        plain.results(),
        single.results(),
        both.results());
  }

  /** Shards keep their size, and every query visits all of them. */
  private void billionDescriptors() {
    double scale = BILLION / work.sift().rows();
    line(
        "- A billion SIFT in %,.0f shards: %,.0f GB of heap, %,.1f core-hours to build,"
            + " %,.0f queries a second on %d cores, %,.1f kB shuffled a query.",
        scale * Sift.SHARDS,
        bytesPerRow() * BILLION / 1e9,
        scale * coreSeconds(two.build()) / 3600,
        CORES * work.queries() / (scale * coreSeconds(two.search())),
        CORES,
        scale * two.search().written() / work.queries() / 1e3);
  }

  /** Each of an exhaustive job's b (b + 1) / 2 block pairs reads two of its b blocks. */
  private void manyImages() {
    double hoursPerPair = coreSeconds(two.pairs()) / work.pairs() / 3600;
    double shuffled = IMAGES * two.pairs().written() / work.photos().size();
    double blocks = Math.ceil(IMAGES * work.rowsPerPhoto() * SIFT_BYTES / BLOCK_BYTES);
    line(
        "- %,.0f such photographs, all pairs: %,.0f core-hours; in %,.0f blocks of 512 MiB,"
            + " %,.0f GB written to the shuffle and %,.0f TB read from it.",
        IMAGES,
        hoursPerPair * IMAGES * (IMAGES - 1) / 2,
        blocks,
        shuffled / 1e9,
        shuffled * (blocks + 1) / 1e12);
    double listed = hoursPerPair * IMAGES * LISTED_PER_IMAGE;
    line(
        "- The same with %d listed pairs each, among nearby ids: %,.0f core-hours, or %,.1f hours"
            + " on %d cores.",
        LISTED_PER_IMAGE, listed, listed / CORES, CORES);
  }

  private double bytesPerRow() {
    return (double) two.indexBytes() / work.sift().rows();
  }

  private static double coreSeconds(Step onTwoWorkers) {
    return 2 * onTwoWorkers.seconds();
  }

  @SuppressWarnings("AnnotateFormatMethod") // Not worth a dependency.
  private static void line(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
