package org.tiepoint.bench.million;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.tiepoint.bench.million.Sweep.Knob;
import org.tiepoint.data.internal.AtomicFile;
import org.tiepoint.data.internal.Input;
import org.tiepoint.data.internal.Output;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Families;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.Searcher;
import org.tiepoint.kernel.internal.Collector;
import org.tiepoint.kernel.internal.Space;

/** One of our indexes, below the matcher, where its effort can change without a rebuild. */
record Ours(Searcher searcher, Rows queries, double buildSeconds) implements Contender {
  static Ours build(Dataset data, String spec) {
    IndexSpec parsed = IndexSpec.parse(spec);
    Rows base = data.base();
    Timed<Searcher> built =
        Timed.of(
            () ->
                Searcher.build(
                    Build.forReuse(
                        Space.of(base, parsed.metricFor(base.type())),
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
          searcher.write(out);
          out.finish();
        });
  }

  static Ours load(Dataset data, Path file) throws IOException {
    Rows base = data.base();
    Space space = Space.of(base, IndexSpec.planned().metricFor(base.type()));
    try (InputStream stream = new BufferedInputStream(Files.newInputStream(file))) {
      return new Ours(Searcher.read(new Input(stream, Files.size(file)), space), data.queries(), 0);
    }
  }

  Knob knob() {
    Param effort = Families.named(searcher.spec().name()).effort();
    return Knob.ALL.stream()
        .filter(knob -> effort != null && knob.name().equals(effort.key()))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException(searcher.spec() + " has no effort to sweep"));
  }

  @Override
  public long indexBytes() {
    return searcher.index().sizeInBytes();
  }

  /** All queries in one call, but for the graph, whose purpose is to serve one query a call. */
  @Override
  public Answer search(double effort) {
    Searcher set = searcher.withEffort(effort);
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

  private static Collector nearest(Searcher searcher, Rows batch) {
    return searcher.nearest(Space.of(batch, searcher.space().metric()), 1, null, Workers.SERIAL);
  }

  private static int row(Collector found, int query) {
    return Ranked.id(found.get(query, 0));
  }
}
