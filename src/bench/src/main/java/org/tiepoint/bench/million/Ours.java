package org.tiepoint.bench.million;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.tiepoint.bench.million.Sweep.Knob;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.AtomicFile;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;

/** One of our indexes, below the matcher, where its effort can change without a rebuild. */
record Ours(BuiltIndex built, Rows queries, double buildSeconds) implements Contender {
  static Ours build(Dataset data, String spec) {
    IndexSpec parsed = IndexSpec.parse(spec);
    Rows base = data.base();
    Timed<BuiltIndex> built =
        Timed.of(
            () ->
                BuiltIndex.build(
                    BuildRequest.forReuse(
                        MetricSpace.of(base, parsed.metricFor(base.type())),
                        parsed,
                        Workers.standard())));
    return new Ours(built.value(), data.queries(), built.seconds());
  }

  /** Saves the index alone, as many share the same rows. */
  void save(Path file) {
    AtomicFile.write(
        file,
        stream -> {
          Output out = new Output(stream);
          built.write(out);
          out.finish();
        });
  }

  static Ours load(Dataset data, Path file) throws IOException {
    Rows base = data.base();
    MetricSpace space = MetricSpace.of(base, IndexSpec.planned().metricFor(base.type()));
    try (InputStream stream = new BufferedInputStream(Files.newInputStream(file))) {
      return new Ours(
          BuiltIndex.read(new Input(stream, Files.size(file)), space), data.queries(), 0);
    }
  }

  Knob knob() {
    Param effort = SpecTable.effort(built.spec().name());
    return Knob.ALL.stream()
        .filter(knob -> effort != null && knob.name().equals(effort.key()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(built.spec() + " has no effort to sweep"));
  }

  @Override
  public long indexBytes() {
    return built.index().sizeInBytes();
  }

  /** All queries in one call, but for the graph, whose purpose is to serve one query a call. */
  @Override
  public Answer search(double effort) {
    BuiltIndex set = built.withEffort(effort);
    IntStream all = IntStream.range(0, queries.rows());
    if (set.spec().name().equals("hnsw")) {
      return Answer.timing(
          () -> all.map(query -> row(nearest(set, queries.slice(query, 1)), 0)).toArray());
    }
    return Answer.timing(
        () -> {
          Collector found = nearest(set, queries);
          return all.map(query -> row(found, query)).toArray();
        });
  }

  private static Collector nearest(BuiltIndex built, Rows batch) {
    return built.search(
        MetricSpace.of(batch, built.space().metric()), Goal.nearest(1), null, Workers.SERIAL);
  }

  private static int row(Collector found, int query) {
    return Ranked.id(found.get(query, 0));
  }
}
