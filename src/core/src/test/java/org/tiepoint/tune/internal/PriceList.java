package org.tiepoint.tune.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.search.internal.Collector;

/**
 * A stopwatch that reads no clock. Indexes are really built and searched, but a build takes a
 * millisecond a row, and a search takes what the test says. Only builds use up the budget.
 */
final class PriceList extends Stopwatch {
  /** In order. */
  final List<BuiltIndex> builds = new ArrayList<>();

  private final ToDoubleFunction<BuiltIndex> shareOfScan;
  private double elapsed;

  /** The function prices a search with no effort; more effort makes it up to twice as slow. */
  PriceList(ToDoubleFunction<BuiltIndex> shareOfScan) {
    this.shareOfScan = shareOfScan;
  }

  /** One family is much quicker than a scan, and the others a little. */
  static PriceList favouring(String family) {
    return new PriceList(built -> built.spec().name().equals(family) ? 0.01 : 0.3);
  }

  /** The family of each index built on this many rows. */
  List<String> builtOn(int rows) {
    return builds.stream()
        .filter(built -> built.space().usableCount() == rows)
        .map(built -> built.spec().name())
        .toList();
  }

  @Override
  double elapsed() {
    return elapsed;
  }

  @Override
  Timed<BuiltIndex> build(Supplier<BuiltIndex> build) {
    BuiltIndex built = build.get();
    builds.add(built);
    double seconds = built.space().usableCount() / 1000.0;
    elapsed += seconds;
    return new Timed<>(built, seconds);
  }

  @Override
  Timed<Collector> search(BuiltIndex searched, Supplier<Collector> search) {
    Collector found = search.get();
    Param param = SpecTable.effort(searched.spec().name());
    double share =
        param == null
            ? 1
            : shareOfScan.applyAsDouble(searched) * (2 - 1 / (1 + param.of(searched.spec())));
    return new Timed<>(found, share * found.queries() * searched.space().usableCount() / 1e6);
  }
}
