package org.tiepoint.tune.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.tune.Tuning;

/**
 * Resolves {@code auto} as in Muja and Lowe (2014): a grid and then a simplex search on a sample of
 * the rows, after which the search effort is set on the full index.
 */
public final class Tuner {
  /** The built winner, and the report. */
  public record Choice(BuiltIndex built, Tuning tuning) {}

  /** On fewer rows a scan wins nearly always, which says nothing about the full set. */
  static final int LEAST_SAMPLE = 20_000;

  private static final int MOST_SAMPLE = 200_000;
  private static final int FINALISTS = 2;

  /** These set the effort, with a standard error of 0.01 at most. */
  private static final int QUERIES = 3000;

  private static final int QUERIES_IN_HEATS = 1000;

  private final MetricSpace space;
  private final int[] imageOfRow;
  private final @Nullable MetricSpace queries;
  private final IndexSpec auto;
  private final Workers workers;
  private final DoubleConsumer progress;
  private final SplittableRandom random;
  private final Stopwatch stopwatch;
  private final int leastSample;
  private final double budgetSeconds;

  /**
   * @param imageOfRow tells rows of one image apart from the rest, where no queries are given
   * @param progress told the share that is done, on the calling thread
   */
  public Tuner(
      MetricSpace space,
      int[] imageOfRow,
      @Nullable MetricSpace queries,
      IndexSpec auto,
      Workers workers,
      DoubleConsumer progress) {
    this(space, imageOfRow, queries, auto, workers, progress, new Stopwatch(), LEAST_SAMPLE);
  }

  Tuner(
      MetricSpace space,
      int[] imageOfRow,
      @Nullable MetricSpace queries,
      IndexSpec auto,
      Workers workers,
      DoubleConsumer progress,
      Stopwatch stopwatch,
      int leastSample) {
    if (SpecTable.PRECISION.isSet(auto) && SpecTable.RECALL.isSet(auto)) {
      throw new IllegalArgumentException("give auto either precision or recall, not both: " + auto);
    }
    this.space = space;
    this.imageOfRow = imageOfRow;
    this.queries = queries == null || queries.usableCount() == 0 ? null : queries;
    this.auto = auto;
    this.workers = workers.interruptible();
    this.progress = progress;
    this.stopwatch = stopwatch;
    this.leastSample = leastSample;
    this.random = new SplittableRandom(auto.seed());
    // 1 s for 2,000 rows, 7 s for 100,000 and 22 s for a million.
    this.budgetSeconds =
        SpecTable.SECONDS.isSet(auto)
            ? SpecTable.SECONDS.of(auto)
            : Math.sqrt(Math.max(500, space.usableCount()) / 2000.0);
  }

  public Choice tune() {
    progress.accept(0);
    int rows = space.usableCount();
    int sampleSize =
        (int)
            Math.min(MOST_SAMPLE, Math.max(leastSample, rows * SpecTable.SAMPLE_FRACTION.of(auto)));
    boolean sampled = rows > 1.5 * sampleSize;
    int[] sample = sampled ? Ids.sample(space.usable(), sampleSize, random) : new int[0];
    CandidateRanking ranking =
        sampled
            ? ranking(space.select(sample), Ids.pick(imageOfRow, sample), QUERIES_IN_HEATS)
            : ranking(space, imageOfRow, QUERIES);
    // An approximate index can pass any trial and still miss a later query.
    if (rows > 1 && target() < 1) {
      explore(ranking, sampled ? 0.3 : 0.7, sampled ? 0.35 : 0.9);
      ranking = sampled ? finals(ranking, (double) rows / sampleSize) : ranking;
    } else if (sampled) {
      ranking = ranking(space, imageOfRow, 100);
    }
    ranking.sweep(() -> hasTime(1));
    Tuning tuning = ranking.outcome();
    progress.accept(1);
    return new Choice(ranking.best().result().built().because("tuned for " + auto), tuning);
  }

  private double target() {
    return (SpecTable.RECALL.isSet(auto) ? SpecTable.RECALL : SpecTable.PRECISION).of(auto);
  }

  private void explore(CandidateRanking ranking, double gridShare, double simplexShare) {
    for (IndexSpec spec : SearchSpace.grid(space, auto)) {
      if (hasTime(gridShare)) {
        ranking.enter(spec);
      }
    }
    SearchSpace.refine(ranking.best().grid(), space, ranking::enter, () -> hasTime(simplexShare));
  }

  /** Sizes change the standings, so the best families meet again on all rows, as time allows. */
  private CandidateRanking finals(CandidateRanking heats, double growth) {
    CandidateRanking finals = ranking(space, imageOfRow, QUERIES);
    List<Candidate> ranked = heats.bestOfEachFamily();
    ranked.removeIf(candidate -> candidate.spec().name().equals(SpecTable.EXACT));
    // One enters whatever the time: the index that gains most with size, or the soonest built.
    Optional<Candidate> sure =
        ranked.stream()
            .min(
                Comparator.comparing(
                        (Candidate candidate) ->
                            !candidate.spec().name().equals(SpecTable.IVF_SIGNS))
                    .thenComparingDouble(Candidate::buildSeconds));
    sure.ifPresent(candidate -> finals.enter(candidate.grid()));
    int entered = 0;
    for (Candidate candidate : ranked) {
      if (entered < FINALISTS
          && hasTime(1 - 1.5 * growth * candidate.buildSeconds() / budgetSeconds)) {
        finals.enter(candidate.grid());
        entered++;
      }
    }
    // Settings refined on a sample need not suit the full set, so the winner meets its defaults.
    Candidate winner = finals.best();
    if (!winner.spec().name().equals(SpecTable.EXACT)
        && hasTime(1 - 2 * winner.buildSeconds() / budgetSeconds)) {
      finals.enter(Families.like(auto, winner.spec().name()));
    }
    return finals;
  }

  private CandidateRanking ranking(MetricSpace rows, int[] images, int queryCount) {
    BuiltIndex exact = BuiltIndex.exact(BuildRequest.forReuse(rows, auto, workers), "");
    float ratio = SpecTable.RECALL.isSet(auto) ? (float) SpecTable.RATIO.of(auto) : 0;
    // Only some queries have a match, so measuring matches takes more of them.
    int count = ratio > 0 ? 3 * queryCount : queryCount;
    Trial trial =
        queries != null
            ? Trial.withQueries(exact, queries, count, ratio, random, workers)
            : Trial.withOwnRows(exact, images, count, ratio, random, workers);
    return new CandidateRanking(exact, trial, auto, target(), workers, stopwatch);
  }

  private boolean hasTime(double share) {
    workers.checkInterrupt();
    double used = stopwatch.elapsed() / budgetSeconds;
    progress.accept(Math.min(0.99, used));
    return used < share;
  }
}
