package org.tiepoint.index.internal;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;

/** The short cuts of forests and graphs must not show in their results. */
class SharedSearchTest {
  private static byte[] randomBytes(int count, long seed) {
    byte[] values = new byte[count];
    new Random(seed).nextBytes(values);
    return values;
  }

  private static MetricSpace space(byte[] values, int width, Metric metric) {
    return MetricSpace.of(ByteRows.of(Descriptors.Type.BYTE, values, width), metric);
  }

  private static BuiltIndex build(MetricSpace space, String spec) {
    return BuiltIndex.build(BuildRequest.forReuse(space, IndexSpec.parse(spec), Workers.SERIAL));
  }

  private static long[] found(Collector collector, int query) {
    return IntStream.range(0, collector.count(query))
        .mapToLong(rank -> collector.get(query, rank))
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kd-forest(checks=64)",
        "kd-forest(trees=8,leaf=1,checks=1)",
        "ps-forest(depth=3,checks=64)",
        "kmeans-tree(leaf=600,checks=700)",
        "hc-forest(checks=200)"
      })
  void aQueryFindsTheSameInABatchAloneAndUnderAnOpenFilter(String spec) {
    BuiltIndex forest = build(space(randomBytes(2000 * 16, 1), 16, Metric.L2), spec);
    MetricSpace queries = space(randomBytes(100 * 16, 2), 16, Metric.L2);
    Collector batch = forest.search(queries, Goal.nearest(5), null, Workers.SERIAL);
    Collector filtered =
        forest.search(queries, Goal.nearest(5), (query, row) -> true, Workers.SERIAL);
    for (int query = 0; query < 100; query++) {
      Collector alone =
          forest.search(queries.select(new int[] {query}), Goal.nearest(5), null, Workers.SERIAL);
      assertThat(found(batch, query))
          .hasSize(5)
          .doesNotHaveDuplicates()
          .isEqualTo(found(filtered, query))
          .isEqualTo(found(alone, 0));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 32, 61, 4096})
  void distancesInBlocksEqualThoseOfPairs(int width) {
    byte[] values = randomBytes(6 * width, 3);
    Arrays.fill(values, 0, width, (byte) 255);
    Arrays.fill(values, width, 2 * width, (byte) 0);
    for (Metric metric : new Metric[] {Metric.L2, Metric.L1, Metric.HAMMING}) {
      MetricSpace space = space(values, width, metric);
      DistanceComputer computer = new DistanceComputer(space, space);
      float[] distances = new float[5];
      for (int a = 0; a < 6; a++) {
        computer.measure(a, Ids.upTo(6), 1, 5, distances);
        for (int b = 1; b < 6; b++) {
          assertThat(distances[b - 1]).isEqualTo(computer.between(a, b));
        }
      }
    }
  }

  @Test
  void aGraphFindsAddedRowsThatAreUnlikeAllBeforeThem() {
    int old = 8000;
    int added = 120;
    byte[] values = randomBytes((old + added) * 8, 4);
    for (int i = 0; i < values.length; i++) {
      values[i] = (byte) ((values[i] & 63) + (i < old * 8 ? 0 : 192));
    }
    MetricSpace all = space(values, 8, Metric.L2);
    BuiltIndex before = build(all.select(Ids.upTo(old)), "hnsw(m=6,ef_construction=24,ef=24)");
    Index grown = requireNonNull(before.index().extendedTo(all, Workers.SERIAL));
    MetricSpace queries = all.select(IntStream.range(old, old + added).toArray());
    Collector nearest =
        new BuiltIndex(all, grown, before.spec(), "")
            .search(queries, Goal.nearest(1), null, Workers.SERIAL);
    assertThat(IntStream.range(0, added).filter(q -> Ranked.id(nearest.get(q, 0)) == old + q))
        .hasSizeGreaterThan(added * 9 / 10);
  }
}
