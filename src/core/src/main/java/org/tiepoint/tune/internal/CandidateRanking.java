package org.tiepoint.tune.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.tune.Tuning;

/** Builds and measures indexes on one set of rows, and keeps the standings. */
final class CandidateRanking {
  private static final int MOST_STEPS = 24;

  /** Bisection ends so little above the bar, or when the efforts on either side are this close. */
  private static final double CLOSE_PRECISION = 0.004, CLOSE_EFFORTS = 1.01;

  /** Room for the noise of a first timing, before a slow candidate is given up. */
  private static final double PATIENCE = 2.5;

  private final MetricSpace space;
  private final Trial trial;
  private final IndexSpec auto;
  private final Workers workers;
  private final Stopwatch stopwatch;
  private final double bar;
  private final Candidate exact;
  private final Map<IndexSpec, Optional<Candidate>> entered = new LinkedHashMap<>();
  private final List<Tuning.Point> points = new ArrayList<>();

  CandidateRanking(
      BuiltIndex exactIndex,
      Trial trial,
      IndexSpec auto,
      double target,
      Workers workers,
      Stopwatch stopwatch) {
    this.space = exactIndex.space();
    this.trial = trial;
    this.auto = auto;
    this.workers = workers;
    this.stopwatch = stopwatch;
    this.bar = trial.bar(target);
    this.exact =
        new Candidate(
            exactIndex.spec(),
            trial.runExact(exactIndex, stopwatch),
            0,
            exactIndex.index().sizeInBytes());
    points.add(new Tuning.Point(exact.spec(), 1, 1));
    entered.put(exact.grid(), Optional.of(exact));
  }

  /** The cost of a spec; infinite if it cannot meet the target in a time that could win. */
  double enter(IndexSpec spec) {
    if (!entered.containsKey(spec)) {
      Stopwatch.Timed<BuiltIndex> build =
          stopwatch.build(() -> BuiltIndex.named(BuildRequest.forReuse(space, spec, workers), ""));
      BuiltIndex built = build.value();
      Trial.Result result = leastEffort(built);
      entered.put(
          spec,
          Optional.ofNullable(result)
              .map(met -> new Candidate(spec, met, build.seconds(), built.index().sizeInBytes())));
      dropLosers();
    }
    return requireNonNull(entered.get(spec)).map(this::cost).orElse(Double.POSITIVE_INFINITY);
  }

  /** Lets go of indexes that lost within their own family, or memory would grow with the grid. */
  private void dropLosers() {
    List<Candidate> kept = bestOfEachFamily();
    double leastTime = leastTime();
    entered.replaceAll(
        (spec, candidate) -> candidate.filter(c -> kept.contains(c) || c.time(auto) == leastTime));
  }

  private Trial.@Nullable Result leastEffort(BuiltIndex built) {
    Param param = requireNonNull(SpecTable.effort(built.spec().name()));
    double hopeless = PATIENCE * cost(best()) * leastTime() / space.usableCount();
    double missed = 0;
    double met = Double.POSITIVE_INFINITY;
    Trial.Result passing = null;
    double effort = Math.max(0.01, param.of(built.spec()));
    double growth = param.kind() == Param.Kind.REAL ? 1.5 : 3;
    for (int step = 0;
        step < MOST_STEPS && effort > missed && effort < met && met > CLOSE_EFFORTS * missed;
        step++) {
      Trial.Result result = measure(built.withEffort(effort));
      if (result.precision() >= bar) {
        met = effort;
        passing = result;
        if (result.precision() - bar < Math.min(CLOSE_PRECISION, (1 - bar) / 10)) {
          break;
        }
      } else if (result.secondsPerQuery() > hopeless && step > 0) {
        return null;
      } else {
        missed = effort;
      }
      double next =
          passing == null
              ? effort * growth
              : missed == 0 ? effort / growth : Math.sqrt(met * missed);
      effort = param.of(param.set(built.spec(), next));
    }
    if (passing == null) {
      return null;
    }
    Trial.Result again = measure(passing.built());
    return again.secondsPerQuery() < passing.secondsPerQuery() ? again : passing;
  }

  private Trial.Result measure(BuiltIndex built) {
    Trial.Result result = trial.run(built, stopwatch);
    points.add(new Tuning.Point(built.spec(), result.precision(), speedup(result)));
    return result;
  }

  private double speedup(Trial.Result result) {
    return exact.result().secondsPerQuery() / result.secondsPerQuery();
  }

  private Stream<Candidate> candidates() {
    return entered.values().stream().filter(Optional::isPresent).map(Optional::get);
  }

  private double leastTime() {
    return candidates().mapToDouble(candidate -> candidate.time(auto)).min().getAsDouble();
  }

  private double cost(Candidate candidate) {
    return candidate.cost(auto, leastTime());
  }

  /** Returns the best candidate of each family, cheapest first. */
  List<Candidate> bestOfEachFamily() {
    Set<String> seen = new HashSet<>();
    List<Candidate> ranked =
        new ArrayList<>(
            candidates()
                .sorted(Comparator.comparingDouble(this::cost))
                .collect(Collectors.toList()));
    ranked.removeIf(candidate -> !seen.add(candidate.spec().name()));
    return ranked;
  }

  Candidate best() {
    return bestOfEachFamily().get(0);
  }

  /** Measures the best index at other efforts too, so that the frontier reaches both ways. */
  void sweep(BooleanSupplier hasTime) {
    BuiltIndex built = best().result().built();
    Param param = SpecTable.effort(built.spec().name());
    for (double factor : new double[] {0.5, 0.25, 0.1, 1.5, 2.5}) {
      if (param != null && hasTime.getAsBoolean()) {
        measure(built.withEffort(param.of(built.spec()) * factor));
      }
    }
  }

  Tuning outcome() {
    List<Tuning.Point> frontier = new ArrayList<>();
    points.sort(
        Comparator.comparingDouble(Tuning.Point::precision)
            .thenComparingDouble(Tuning.Point::speedup)
            .reversed());
    for (Tuning.Point point : points) {
      if (frontier.isEmpty() || point.speedup() > frontier.get(0).speedup()) {
        frontier.add(0, point);
      }
    }
    Candidate best = best();
    return new Tuning(
        best.spec(),
        best.result().precision(),
        speedup(best.result()),
        best.buildSeconds(),
        best.memoryBytes(),
        frontier);
  }
}
