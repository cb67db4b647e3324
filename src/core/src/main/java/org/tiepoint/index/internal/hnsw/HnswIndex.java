package org.tiepoint.index.internal.hnsw;

import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;

/** A hierarchical navigable small world graph (Malkov and Yashunin, 2016). */
final class HnswIndex implements Index {
  private final MetricSpace space;
  private final IndexSpec spec;
  private final Graph graph;

  /** A walk holds a bit per row, too much to allocate for a call with one query. */
  private final Queue<Walk> idleWalks = new ConcurrentLinkedQueue<>();

  HnswIndex(MetricSpace space, IndexSpec spec, Graph graph) {
    this.space = space;
    this.spec = spec;
    this.graph = graph;
  }

  static Index grown(Graph earlier, MetricSpace space, IndexSpec spec, Workers workers) {
    Graph graph = earlier.copyWithRoomFor(space.rows().rows());
    new GraphBuilder(graph, space, SpecTable.EF_CONSTRUCTION.intOf(spec), workers)
        .insertFrom(earlier.nodes, new SplittableRandom(spec.seed() + earlier.nodes));
    return new HnswIndex(space, spec, graph);
  }

  @Override
  public Index extendedTo(MetricSpace larger, Workers workers) {
    return grown(graph, larger, spec, workers);
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public void write(Output out) {
    graph.write(out);
  }

  @Override
  public void search(Batch batch, double ef) {
    batch.forEachQuery(
        () -> {
          DistanceComputer computer = new DistanceComputer(batch.queries(), space);
          return query -> {
            Walk idle = idleWalks.poll();
            Walk walk = idle != null ? idle : new Walk(graph);
            search(batch, query, (int) ef, walk, computer);
            idleWalks.add(walk);
          };
        });
  }

  private void search(Batch batch, int query, int ef, Walk walk, DistanceComputer computer) {
    Collector collector = batch.collector();
    int width = collector.isRadius() ? ef : Math.max(ef, collector.wanted(query));
    walk.explore(
        computer, query, walk.descend(computer, query, 0, Walk.hiding(batch)), 0, width, batch);
    // Pruning can leave rows that no link reaches, copies above all. They must not shorten a list,
    // or escape a full beam or a crowded radius: one that holds many rows, or most of those seen.
    long crowd = Math.min(2L * width, walk.visited.size() / 2);
    if (!collector.isSatisfied(query)
        || width >= space.usableCount()
        || (collector.isRadius() && collector.wanted(query) > crowd)) {
      batch.giveUp(query);
    }
  }
}
