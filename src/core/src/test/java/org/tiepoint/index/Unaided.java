package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Match;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.Steering;

/** An index that does its own searching, even at efforts where a matcher would scan instead. */
final class Unaided {
  private final Index index;
  private final MetricSpace queries;
  private final double effort;

  Unaided(IndexSpec spec, Descriptors query, Descriptors train, double effort) {
    MetricSpace space = MetricSpace.of(Rows.of(train), spec.metricFor(train.type()));
    this.index = BuiltIndex.build(BuildRequest.forReuse(space, spec, Workers.SERIAL)).index();
    this.queries = MetricSpace.of(Rows.of(query), space.metric());
    this.effort = effort;
  }

  List<List<Match>> knn(int k) {
    return search(Goal.nearest(k));
  }

  List<List<Match>> radius(float radius) {
    return search(Goal.within(radius));
  }

  private List<List<Match>> search(Goal goal) {
    Steering steering = new Steering(goal, queries.metric(), queries.rows().rows());
    Collector collector = steering.collector();
    Batch batch = new Batch(queries, steering, 0, null, Workers.SERIAL);
    index.search(batch, effort);
    // Distances that overflow can leave a query short of rows, and a scan would find no more.
    assertThat(IntStream.of(batch.leftForScan()).filter(collector::isSatisfied))
        .as("queries given up")
        .isEmpty();
    Collector found = collector.sorted();
    return IntStream.range(0, found.queries())
        .mapToObj(
            query ->
                IntStream.range(0, found.count(query))
                    .mapToLong(rank -> found.get(query, rank))
                    .mapToObj(row -> new Match(query, 0, Ranked.id(row), Ranked.value(row)))
                    .toList())
        .toList();
  }
}
