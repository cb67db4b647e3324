package org.tiepoint.tune.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.hipparchus.analysis.MultivariateFunction;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.hipparchus.optim.nonlinear.scalar.noderiv.SimplexOptimizer;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/** Explores the settings of each index: first a grid, then downhill from its best. */
final class SearchSpace {
  private static final int MOST_ITERATIONS = 8;

  /** The first simplex spans about a doubling of each setting. */
  private static final double LOG_STEP = 0.6;

  private SearchSpace() {}

  /** Families take turns, so that each has been tried if time runs out. */
  static List<IndexSpec> grid(MetricSpace space, IndexSpec auto) {
    List<List<IndexSpec>> perFamily = new ArrayList<>();
    for (String name : SpecTable.INDEXES) {
      if (SpecTable.effort(name) != null && Families.named(name).suits(space)) {
        perFamily.add(variations(Families.like(auto, name), space));
      }
    }
    List<IndexSpec> grid = new ArrayList<>();
    for (int turn = 0; turn < perFamily.stream().mapToInt(List::size).max().orElse(0); turn++) {
      for (List<IndexSpec> specs : perFamily) {
        if (turn < specs.size()) {
          grid.add(specs.get(turn));
        }
      }
    }
    return grid;
  }

  private static List<Param> tunable(String name, MetricSpace space) {
    return SpecTable.params(name).stream()
        .filter(param -> !param.grid().isEmpty() && Families.named(name).varies(param, space))
        .collect(Collectors.toList());
  }

  private static List<IndexSpec> variations(IndexSpec base, MetricSpace space) {
    List<IndexSpec> specs = List.of(base);
    for (Param param : tunable(base.name(), space)) {
      specs =
          specs.stream()
              .flatMap(spec -> param.grid().stream().map(value -> param.set(spec, value)))
              .collect(Collectors.toList());
    }
    return specs;
  }

  /** Nelder-Mead on the logarithms of the numeric settings. Costs are left with the caller. */
  static void refine(
      IndexSpec start,
      MetricSpace space,
      ToDoubleFunction<IndexSpec> cost,
      BooleanSupplier hasTime) {
    List<Param> params =
        tunable(start.name(), space).stream()
            .filter(param -> param.choices().isEmpty() && param.of(start) > 0)
            .collect(Collectors.toList());
    if (params.isEmpty() || !hasTime.getAsBoolean()) {
      return;
    }
    MultivariateFunction objective =
        logs -> {
          IndexSpec spec = start;
          for (int i = 0; i < logs.length; i++) {
            spec = params.get(i).set(spec, Math.exp(logs[i]));
          }
          return hasTime.getAsBoolean() ? cost.applyAsDouble(spec) : Double.POSITIVE_INFINITY;
        };
    double[] guess = params.stream().mapToDouble(param -> Math.log(param.of(start))).toArray();
    new SimplexOptimizer(
            (iteration, before, now) -> iteration >= MOST_ITERATIONS || !hasTime.getAsBoolean())
        .optimize(
            MaxEval.unlimited(),
            new ObjectiveFunction(objective),
            GoalType.MINIMIZE,
            new InitialGuess(guess),
            new NelderMeadSimplex(guess.length, LOG_STEP));
  }
}
